// Programs that build, or exit with 0, only with one of their hints. A macro chooses one.
#define NOINLINE __attribute__((noinline))

#if defined(LABEL)
NOINLINE void patch(void) {
    __asm__ volatile("site: nop");
}
int main(void) {
    patch();
    return 0;
}

#elif defined(CALLER)
// The function with the label has no hint, but it has one caller.
static void patch(void) {
    __asm__ volatile("site: nop");
}
NOINLINE void outer(void) {
    patch();
}
int main(void) {
    outer();
    return 0;
}

#elif defined(RETURN_ADDRESS)
NOINLINE static void *here(void) {
    __asm__ volatile("");
    return __builtin_return_address(0);
}
int main(void) {
    return here() == here();
}

#elif defined(SECTION)
extern char __start_fast[], __stop_fast[];
volatile int effect;
NOINLINE __attribute__((section("fast"))) static void work(void) {
    effect = 1;
}
int main(void) {
    work();
    return __stop_fast - __start_fast == 0;
}

#elif defined(CONSTANT) || defined(ASSERTION)
// The inliner finds a cost of 375. Its threshold for one block is 337, or 487 with inlinehint.
volatile int effect;
#define TEN(statement)                                                                                                 \
    statement statement statement statement statement statement statement statement statement statement
__attribute__((error("not a constant"))) void refuse(void);
static inline void emit(int number) {
    TEN(effect = 0; effect = 1; effect = 2; effect = 3; effect = 4; effect = 5; effect = 6; effect = 7;)
#ifdef CONSTANT
    __asm__ volatile("" : : "i"(number));
#else
    if (!__builtin_constant_p(number))
        refuse();
#endif
}
int main(void) {
    emit(1);
    emit(2);
    return 0;
}

#elif defined(FREESTANDING)
typedef struct {
    long long words[4];
} Small;
typedef struct {
    long long words[16];
} Large;
void elsewhere(void);
void copy_small(Small *to, const Small *from) {
    *to = *from;
    elsewhere();
}
#ifdef __i386__
void copy_large(Large *to, const Large *from) {
    *to = *from;
}
#endif
#endif
