// A program with much of what clang 22 writes and an older LLVM lacks. It prints what it computes.
#include <math.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the padding is what is tested.
typedef struct {
    char tag;
    __int128 wide;
    short last;
} Wide;

typedef struct Node {
    struct Node *next;
    union {
        float real;
        uint32_t bits;
    };
} Node;

static Wide wides[3] = {{1, 2, 3}, {4, (__int128)5 << 70, 6}};
static _Thread_local int calls;
static _Atomic(float) total;
static _Atomic(Node *) head;

__attribute__((noinline)) int observed(int first, const char *second) {
    calls++;
    return printf("%d %s\n", first, second);
}

static int compare(const void *one, const void *other) {
    int left = *(const int *)one, right = *(const int *)other;
    return (left > right) - (left < right);
}

__attribute__((noinline)) static double sum(int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    double result = 0;
    while (count--)
        result += va_arg(arguments, double);
    va_end(arguments);
    return result;
}

__attribute__((noinline)) static Wide twice(Wide wide) {
    wide.wide *= 2;
    wide.last = (short)-wide.last;
    return wide;
}

__attribute__((noinline)) static void summarise(const int *numbers, int count) {
    int largest = 0;
    unsigned distance = 0;
    unsigned char clipped[count];
    for (int i = 0; i < count; i++) {
        largest = numbers[i] > largest ? numbers[i] : largest;
        distance += (unsigned)abs(numbers[i]);
        unsigned char byte = (unsigned char)numbers[i];
        clipped[i] = byte > 100 ? byte - 100 : 0;
    }
    printf("%d %u %d\n", largest, distance, clipped[count / 2]);
}

int main(int count, char **words) {
    (void)words;
    int numbers[100];
    for (int i = 0; i < 100; i++)
        numbers[i] = (i * 7919 + count) % 211 - 100;
    qsort(numbers, 100, sizeof *numbers, compare);
    summarise(numbers, 99 + count);
    observed(41 + count, "answer");

    wides[2] = twice(wides[count]);
    unsigned char bytes[sizeof(Wide)];
    memcpy(bytes, &wides[2], sizeof bytes);
    printf("%d %d %d\n", (int)(wides[2].wide >> 70), wides[2].last, bytes[24]);

    for (int i = 0; i < 3; i++) {
        Node *node = malloc(sizeof *node);
        node->real = -(float)(i + count);
        node->next = atomic_exchange(&head, node);
        total += node->real;
    }
    for (Node *node = head, *next; node; node = next) {
        printf("%x\n", node->bits);
        next = node->next;
        free(node);
    }
    double angle = sum(2, 0.25, (double)count), whole = 0;
    printf("%.9f %.9f %.3f %ld\n", tan(angle), atan2(angle, 2), modf(angle, &whole), lround(angle * 10));
    printf("%d %d %.1f %d\n", isnan(angle), isfinite(angle / whole), (double)total, calls);
    return 0;
}
