// x86-64 assembly that names globals, defines symbols and jumps to labels.
int printf(const char *, ...);
long count(long) __asm__("tally_by_another_name");

__attribute__((used)) static long seed, steps;

__attribute__((used)) static long triple(long number) {
    return 3 * number;
}

__asm__(".text\n"
        "triple_seed: movq seed(%rip), %rdi\n"
        "jmp triple\n");
long triple_seed(void);

__attribute__((constructor)) static void sow(void) {
    __asm__ volatile("movq $14, seed(%%rip)" ::: "memory");
}

struct halves {
    unsigned low, high;
};

static struct halves multiply(unsigned left, __attribute__((annotate("factor"))) unsigned right) {
    struct halves product;
    __asm__("mull %3" : "=a"(product.low), "=d"(product.high) : "0"(left), "rm"(right) : "cc");
    return product;
}

static int is_odd(int number) {
    __asm__ goto("testl $1, %0; jnz %l1" : : "r"(number) : "cc" : odd);
    return 0;
odd:
    return 1;
}

long unused_steps(void) {
    return steps;
}

int main(void) {
    long table[4] = {1, 2, 3, 4};
    for (int i = 0; i < 4; i++)
        __asm__ volatile("addq %1, %0; incq steps(%%rip)" : "+m"(table[i]) : "r"(count(i)) : "cc", "memory");
    struct halves product = multiply(0x89abcdefu, (unsigned)table[3]);
    printf("%ld %ld %x:%x %d %d\n", triple_seed(), *(volatile long *)&steps, product.high, product.low,
           is_odd((int)table[0]), is_odd((int)table[1]));
}
