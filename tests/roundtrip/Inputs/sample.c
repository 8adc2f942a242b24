// C that makes clang use many corners of the IR.
#include <complex.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef float Lanes __attribute__((vector_size(16)));
struct __attribute__((packed)) Header {
    char tag;
    int size : 20;
    long double weight;
};
struct Wide {
    long values[9];
};
union Word {
    double real;
    unsigned __int128 bits;
};
enum Colour { RED = -1, GREEN, BLUE = 1 << 30 };

_Thread_local int depth;
const char greeting[] = "tab\t quote\" backslash\\ \xff";
struct Header headers[3] = {{'a', -5, 1.5L}, {0}};
int *inside = &((int *)headers)[2];
unsigned __int128 huge = (unsigned __int128)1 << 100;
float tenth = 0.1F;
__attribute__((weak, visibility("hidden"), section(".mine"), aligned(64))) enum Colour colour = BLUE;
int dollar$name;
extern int other_name __attribute__((alias("dollar$name")));
__asm__(".globl marker\nmarker:");

static int pick(void) {
    return 1;
}
static void *resolve(void) {
    return pick;
}
int picked(void) __attribute__((ifunc("resolve")));
__attribute__((constructor)) static void start(void) {
    depth = 1;
}

__attribute__((annotate("summing"))) int sum(int count, ...) {
    va_list list;
    va_start(list, count);
    int total = 0;
    while (count--)
        total += va_arg(list, int);
    va_end(list);
    return total;
}

int interpret(const unsigned char *code) {
    static void *const steps[] = {&&add, &&stop};
    int value = 0;
add:
    value += 3;
    goto *steps[*code++ & 1];
stop:
    __asm__ goto("jmp %l0" : : : : done);
    __asm__ volatile("incl %0" : "+m"(value) : : "cc");
done:
    return value;
}

int exchange(atomic_int *counter, int expected) {
    atomic_fetch_add_explicit(counter, 2, memory_order_relaxed);
    atomic_thread_fence(memory_order_acquire);
    atomic_signal_fence(memory_order_seq_cst);
    atomic_store(counter, 4);
    return atomic_compare_exchange_weak(counter, &expected, 9) + atomic_load(counter);
}

Lanes mix(Lanes left, Lanes right, float scale) {
    left[2] = -scale;
    return __builtin_shufflevector(left * right, right, 0, 5, 2, -1);
}

struct Wide scale(struct Wide wide, union Word word, double complex turn) {
    for (int i = 0; i < 9; i++)
        wide.values[i] *= (long)(word.real * creal(turn * turn));
    return wide;
}

__attribute__((force_align_arg_pointer, malloc, alloc_size(1, 2))) void *make(size_t count, size_t size) {
    char scratch[count];
    snprintf(scratch, count, "%zu", size);
    switch (scratch[0]) {
    case '1':
    case '2':
        return calloc(count, size);
    case '7':
        abort();
    default:
        return strdup(scratch);
    }
}

void saxpy(float *restrict out, const float *restrict in, int count) {
    for (int i = 0; i < count; i++)
        out[i] += in[i] > 0 ? 2 * in[i] : 0;
}
