// Most kinds of instruction that C leads to.
int printf(const char *format, ...);

typedef int Lanes __attribute__((vector_size(16)));
typedef struct {
    long cells[5];
} Row;

static const char *const names[] = {"zero", "one", &"two"[1]};
static _Thread_local int calls;
static int shared;
volatile int limit = 9;

__attribute__((noinline)) static double average(int count, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, count);
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += __builtin_va_arg(list, double);
    __builtin_va_end(list);
    return -sum / count;
}

__attribute__((noinline)) Row rotated(Row row, signed char by) {
    Row result;
    for (int i = 0; i < 5; i++)
        result.cells[(i + by) % 5] = row.cells[i] << 1;
    calls++;
    return result;
}

__attribute__((noinline)) int interpret(const char *code) {
    static void *const steps[] = {&&stop, &&add, &&twice};
    int value = 1;
    goto *steps[(int)*code++];
add:
    value += 3;
    goto *steps[(int)*code++];
twice:
    value *= 2;
    goto *steps[(int)*code++];
stop:
    return value;
}

static unsigned step(unsigned number, int kind) {
    switch (kind % 4) {
    case 0:
        return number / 3 ^ 5;
    case 1:
        return (unsigned)__atomic_fetch_add(&shared, 7, __ATOMIC_RELAXED) | number;
    case 2:
        return number * 11 + (unsigned)__sync_bool_compare_and_swap(&shared, 7, 2);
    default:
        __atomic_thread_fence(__ATOMIC_SEQ_CST);
        return (number >> 1) + (unsigned)__atomic_load_n(&shared, __ATOMIC_ACQUIRE);
    }
}

int main(void) {
    unsigned older = 1, newer = 2;
    int squares[limit];
    for (int i = 0; i < limit; i++) {
        unsigned next = step(older + newer, i);
        older = newer;
        newer = next;
        squares[i] = i * i;
    }
    Lanes lanes = {limit, 2, 3, 4};
    lanes += __builtin_shufflevector(lanes, lanes, 3, 2, 1, 0);
    __asm__ volatile("" : "+r"(older));
    Row row = rotated((Row){{1, 2, 3, 4, limit}}, 2);
    printf("%u %u %d %d %ld %d\n", older, newer, squares[limit - 1], lanes[3], row.cells[1], calls);
    printf("%s %.2f %d\n", names[limit % 7], average(2, 1.5, (double)(float)limit), interpret("\1\2\1"));
    return 0;
}
