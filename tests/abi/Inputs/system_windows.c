// Starts harness.c on Windows x64. It declares the few functions that it needs, as <windows.h> is slow to compile.
#include "harness.h"

#include <stddef.h>

enum { PAGE = 4096, RESERVE_AND_COMMIT = 0x3000, NO_ACCESS = 1, READ_WRITE = 4, STANDARD_OUTPUT = -11 };

void *VirtualAlloc(void *address, size_t size, unsigned kind, unsigned protection);
int VirtualProtect(void *address, size_t size, unsigned protection, unsigned *old);
void *GetStdHandle(int which);
int WriteFile(void *file, const void *bytes, unsigned size, unsigned *written, void *overlapped);
void ExitProcess(unsigned status);
void *AddVectoredExceptionHandler(unsigned is_first, void (*handler)(void));

// Code for MSVC refers to this if it uses floats.
int _fltused; // NOLINT(bugprone-reserved-identifier)

char *guarded_end(void) {
    char *end = (char *)VirtualAlloc(NULL, (size_t)2 * PAGE, RESERVE_AND_COMMIT, READ_WRITE) + PAGE;
    VirtualProtect(end, PAGE, NO_ACCESS, &(unsigned){0});
    return end;
}

void print_bytes(const char *bytes, unsigned size) {
    WriteFile(GetStdHandle(STANDARD_OUTPUT), bytes, size, &(unsigned){0}, NULL);
}

void leave(void) {
    ExitProcess(0);
}

int main(void) {
    AddVectoredExceptionHandler(1, run_tests);
    run_tests();
}
