// Prints memory for random_objects.py.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

void clear(unsigned char *bytes, int size, int alignment) {
    (void)alignment;
    memset(bytes, 0, size);
}

// i686 aligns its stack to 16 bytes and ARM to 8, so the address of a byval copy says nothing.
void show_bytes(const unsigned char *bytes, int size, int alignment) {
    printf("size %d, alignment %d:", size, alignment);
    for (int i = 0; i < size; i++)
        printf(" %02x", bytes[i]);
    puts("");
}

void show(const unsigned char *bytes, int size, int alignment) {
    printf("%s, ", (uintptr_t)bytes % alignment ? "misaligned" : "aligned");
    show_bytes(bytes, size, alignment);
}

void show_number(int number) {
    printf("%d\n", number);
}
