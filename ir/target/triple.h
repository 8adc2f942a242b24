// Target triples: architecture-vendor-system-environment, and perhaps an object format. triples.def has the words.
// Passes do not look at a Triple; they ask the row that target_find() gives for it.
#ifndef IRTX_IR_TARGET_TRIPLE_H
#define IRTX_IR_TARGET_TRIPLE_H

#include "support/context.h"

// In each enum, UNKNOWN is a word that irtx does not know. NONE is a part that is missing, `none` or `unknown`.
typedef enum {
    ARCH_UNKNOWN,
#define ARCHITECTURE(id, little_endian_names, big_endian_names, intrinsic_prefix) ARCH_##id,
#include "ir/target/triples.def"
} Architecture;

typedef enum {
    VENDOR_UNKNOWN,
    VENDOR_NONE,
#define VENDOR(id, names) VENDOR_##id,
#include "ir/target/triples.def"
} Vendor;

typedef enum {
    SYSTEM_UNKNOWN,
    SYSTEM_NONE,
#define SYSTEM(id, names) SYSTEM_##id,
#include "ir/target/triples.def"
    SYSTEM_COUNT
} System;

typedef enum {
    ENVIRONMENT_UNKNOWN,
    ENVIRONMENT_NONE,
#define ENVIRONMENT(id, names) ENVIRONMENT_##id,
#include "ir/target/triples.def"
    ENVIRONMENT_COUNT
} Environment;

typedef enum {
    FORMAT_UNKNOWN,
#define FORMAT(id, name) FORMAT_##id,
#include "ir/target/triples.def"
} ObjectFormat;

typedef struct {
    Architecture architecture;
    bool is_big_endian;
    Vendor vendor;
    System system;
    Environment environment;
    ObjectFormat format; // the one that is named, or else the usual one
} Triple;

// What the text means once it is normalised, so x86_64-linux-gnu is the same as x86_64-unknown-linux-gnu.
Triple triple_parse(Text text);

// What llc takes the text for in a module: it does not normalise it, so x86_64-linux-gnux32 has no environment.
Triple triple_parse_by_position(Text text);

// The text with each part in its place, as `opt -mtriple` writes it.
const char *triple_normalise(Context *context, Text text);

// Whether two texts are one triple once they are normalised.
bool triples_mean_same(Context *context, Text one, Text other);

// The triple that a user means in an option: `name` normalised, or for "native" the one that irtx was compiled for.
const char *triple_from_user(Context *context, const char *name);

// Whether the intrinsics named llvm.PREFIX.* belong to some architecture.
bool is_architecture_prefix(Text prefix);

#endif
