// <setjmp.h> for a wasi-libc that has none. With -mllvm -wasm-enable-sjlj, clang turns the two calls into WebAssembly's
// exceptions and calls of setjmp.c.
#ifndef IRTX_DRIVER_SYSTEM_WASI_SETJMP_H
#define IRTX_DRIVER_SYSTEM_WASI_SETJMP_H

typedef struct WasmJump {
    void *frame;    // stands for one run of the function that called setjmp()
    unsigned label; // which of its calls that was, from 1
    // What the exception points to. Its catcher reads these two.
    struct {
        struct WasmJump *target;
        int value;
    } thrown;
} jmp_buf[1];

__attribute__((returns_twice)) int setjmp(jmp_buf target);
_Noreturn void longjmp(jmp_buf target, int value);

#endif
