// LLVM's major versions, and ranges of them.
#ifndef IRTX_IR_DIALECT_VERSIONS_H
#define IRTX_IR_DIALECT_VERSIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef uint8_t Version;

// The versions that the tables describe. In an `until` column, NOW means that the newest still has the row. A
// form that irtx reads and no LLVM does has NEVER in both columns.
enum { NEVER = 0, OLDEST_LLVM = 7, NEWEST_LLVM = 23, NOW = NEWEST_LLVM };

// Both ends count. The range is empty if `from` is past `until`.
typedef struct {
    Version from, until;
} Versions;

#define ALL_VERSIONS ((Versions){OLDEST_LLVM, NEWEST_LLVM})

static inline bool versions_hold(Versions versions, Version version) {
    return versions.from <= version && version <= versions.until;
}

static inline Versions intersect_versions(Versions one, Versions other) {
    return (Versions){one.from > other.from ? one.from : other.from, one.until < other.until ? one.until : other.until};
}

#endif
