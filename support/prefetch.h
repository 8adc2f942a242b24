// Hints that some memory will soon be used. The address need not be valid.
#ifndef IRTX_SUPPORT_PREFETCH_H
#define IRTX_SUPPORT_PREFETCH_H

#include <stddef.h>
#include <stdint.h>

static inline void prefetch_at(const void *start, size_t offset) {
#ifdef __GNUC__
    __builtin_prefetch((const void *)((uintptr_t)start + offset)); // NOLINT(performance-no-int-to-ptr)
#else
    (void)start, (void)offset;
#endif
}

static inline void prefetch(const void *address) {
    prefetch_at(address, 0);
}

// For a walk through memory. The processor's own prefetching stops at the end of each page.
static inline void prefetch_ahead(const void *position) {
    prefetch_at(position, 1536);
}

#endif
