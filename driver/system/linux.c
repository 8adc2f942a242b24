// What is Linux's own.
#include "driver/system/posix.h"
#include "driver/system/system.h"
#include "support/system.h"

#include <malloc.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { KEPT_HEAP_SIZE = 16 << 20 };

static void advise_on_pages(const char *start, size_t size, int advice) {
    madvise((char *)start - (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE), size, advice);
}

void give_back_pages(const char *start, size_t size) {
    advise_on_pages(start, size, MADV_DONTNEED);
}

// This is MADV_POPULATE_WRITE, which the headers of an older system lack, and which its kernel refuses.
void prepare_pages(const char *start, size_t size) {
    advise_on_pages(start, size, 23);
}

// Otherwise glibc gives the memory back, and its next user pays for the page faults again. musl has no such setting.
void keep_freed_memory(void) {
#ifdef M_TRIM_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, KEPT_HEAP_SIZE / 4);
    mallopt(M_TRIM_THRESHOLD, KEPT_HEAP_SIZE);
#endif
}

int further_fatal_signal(size_t index) {
    static const int named[] = {SIGPOLL, SIGPWR};
    if (index < COUNT_OF(named))
        return named[index];
    int number = SIGRTMIN + (int)(index - COUNT_OF(named));
    return number <= SIGRTMAX ? number : 0;
}

int take_signal(const sigset_t *set, double seconds) {
    struct timespec time = {.tv_sec = (time_t)seconds};
    time.tv_nsec = (long)((seconds - (double)time.tv_sec) * 1e9);
    int received = sigtimedwait(set, NULL, &time);
    return received > 0 ? received : 0;
}
