// The functions and the exception tag that clang's lowering of setjmp() and longjmp() refers to.
#include "setjmp.h"

enum { LONGJMP_TAG = 1 }; // clang's number for __c_longjmp

__asm__(".globl __c_longjmp\n"
        ".tagtype __c_longjmp i32\n"
        "__c_longjmp:\n");

// NOLINTBEGIN(bugprone-reserved-identifier): the names are clang's
void __wasm_setjmp(jmp_buf target, unsigned label, void *frame) {
    target->frame = frame;
    target->label = label;
}

// Gives 0 if the jump is to a function further out.
unsigned __wasm_setjmp_test(jmp_buf target, void *frame) {
    return target->frame == frame ? target->label : 0;
}

void __wasm_longjmp(jmp_buf target, int value) {
    target->thrown.target = target;
    target->thrown.value = value ? value : 1;
    __builtin_wasm_throw(LONGJMP_TAG, &target->thrown);
}
// NOLINTEND(bugprone-reserved-identifier)
