// A label that may be emitted only once, so the function must stay as the one copy of it.
__attribute__((noinline)) static long marked(long number) {
    __asm__ volatile("only_once: addq $3, %0" : "+r"(number));
    return number;
}

long tally(long number) __asm__("tally_by_another_name");
long tally(long number) {
    return marked(number) * marked(number + 1);
}
