// Ordinary C with attributes of many kinds, as input for the reducer.
int printf(const char *format, ...);
void *malloc(unsigned long size);
_Noreturn void abort(void);

struct Box {
    long low, high, weight;
};

struct Box box_make(long low, long high) {
    return (struct Box){low, high, high - low};
}

long box_weigh(struct Box box) {
    return box.weight * 3 + box.low;
}

signed char narrow(signed char value, unsigned short mask) {
    return (signed char)(value & mask);
}

__attribute__((cold)) void complain(const char *message) {
    printf("%s\n", message);
    abort();
}

__attribute__((target("popcnt"))) int count_bits(unsigned word) {
    return __builtin_popcount(word);
}

void scale(float *restrict to, const float *restrict from, int count) {
    for (int i = 0; i < count; i++)
        to[i] = from[i] * 2;
}

int fetch(int *place) {
    int value;
    __asm__("movl %1, %0" : "=r"(value) : "m"(*place));
    return value;
}

#define STEP(name, next)                                                                                               \
    long name(long seed, char *text) {                                                                                 \
        struct Box *box = malloc(sizeof *box);                                                                         \
        if (!box)                                                                                                      \
            complain(#name);                                                                                           \
        *box = box_make(seed, narrow(*text, 7));                                                                       \
        printf("%p %ld %s\n", (void *)box, box_weigh(*box), text);                                                     \
        return next(seed + 1, text + 1);                                                                               \
    }

long finish(long seed, char *text);
STEP(first, finish)
STEP(second, first)
STEP(third, second)
STEP(fourth, third)
STEP(fifth, fourth)
STEP(sixth, fifth)
STEP(seventh, sixth)
STEP(eighth, seventh)
