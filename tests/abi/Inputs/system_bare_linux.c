// Starts harness.c on Linux for RISC-V or i386, in an ABI for which no C library is at hand.
#include "harness.h"

#ifdef __riscv
enum { WRITE = 64, EXIT = 93, MPROTECT = 226, SIGACTION = 134, SIGALTSTACK = 132 };

static void system_call(long number, long first, long second, long third, long fourth) {
    register long a0 __asm__("a0") = first, a1 __asm__("a1") = second, a2 __asm__("a2") = third;
    register long a3 __asm__("a3") = fourth, a7 __asm__("a7") = number;
    __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a3), "r"(a7) : "memory");
}
#else
enum { WRITE = 4, EXIT = 1, MPROTECT = 125, SIGACTION = 174, SIGALTSTACK = 186 };

static void system_call(long number, long first, long second, long third, long fourth) {
    __asm__ volatile("int $0x80" : "+a"(number) : "b"(first), "c"(second), "d"(third), "S"(fourth) : "memory");
}
#endif

enum { PAGE = 4096, ON_STACK = 0x08000000, NO_DEFER = 0x40000000, SIGNAL_SET_SIZE = 8 };

char *guarded_end(void) {
    static _Alignas(PAGE) char pages[2 * MAX_VALUES][2][PAGE];
    static unsigned used;
    char *end = pages[used++][1];
    system_call(MPROTECT, (long)end, PAGE, 0, 0);
    return end;
}

void print_bytes(const char *bytes, unsigned size) {
    system_call(WRITE, 1, (long)bytes, size, 0);
}

void leave(void) {
    system_call(EXIT, 0, 0, 0, 0);
}

#ifdef __i386__
__attribute__((force_align_arg_pointer))
#endif
void start(void) {
    static char stack[8 << 20];
    long stack_record[] = {(long)stack, 0, sizeof stack}, action[5] = {(long)run_tests, ON_STACK | NO_DEFER};
    system_call(SIGALTSTACK, (long)stack_record, 0, 0, 0);
    static const int signals[] = {4, 5, 7, 11}; // SIGILL, SIGTRAP, SIGBUS and SIGSEGV
    for (int i = 0; i < 4; i++)
        system_call(SIGACTION, signals[i], (long)action, 0, SIGNAL_SET_SIZE);
    run_tests();
}
