// Turns one getelementptr into one over i8. flatten-gep and passes/relayout/ choose which, and under what layout.
#ifndef IRTX_PASSES_FLATTEN_FLATTEN_H
#define IRTX_PASSES_FLATTEN_FLATTEN_H

#include "ir/builder.h"
#include "ir/target/layout_compare.h"

// What one index adds to the address: `index` times `bytes`, and times vscale if it is scalable.
typedef struct {
    Value index;      // 0 for a field, which counts once
    TypeId container; // what it steps within; 0 for the first index
    TypeId element;
    uint32_t field;
    uint64_t bytes;
    bool is_scalable;
} GepStep;

// Made by flattener_create(). The rest describes the getelementptr that gep_read() saw last.
typedef struct {
    Module *module;
    DataLayout *layout;
    I128Watch i128;
    Dialect dialect; // zero until a step depends on it
    bool has_warned_of_vector;

    VECTOR(GepStep) steps; // without those whose index is zero
    uint32_t address_space, index_bits;
    TypeId index_type;
} Flattener;

Flattener flattener_create(DataLayout *layout);

// Reads the steps of a getelementptr, and warns if they depend on LLVM's version.
void gep_read(Flattener *flattener, const Inst *gep);

// Whether the getelementptr just read may give another address under `other`.
bool gep_moves(Flattener *flattener, DataLayout *other);

// Rewrites the instruction just read, which keeps its handle, its type and its flags.
void flatten_instruction(Flattener *flattener, Builder *builder, Value gep);

// The replacement for the constant just read, with its flags and inrange(start, end), but no old-style inrange.
// 0 if it steps over a scalable type, since no constant can name vscale.
Value flatten_constant(Flattener *flattener, const Constant *gep);

// False if there is none in the module, which saves a walk over all its values.
bool has_constant_gep(const Module *module);

// Whether constant_integer() can make this vector, which it writes out lane by lane.
static inline bool can_spell_splat(const Module *module, TypeId vector, int64_t number) {
    return !number || type_of(module, vector)->is_scalable || type_of(module, vector)->count <= MOST_SPELLED_LANES;
}

// The sum of the steps whose indices are numbers, modulo the index width. Empty when zeroed.
typedef struct {
    int64_t bytes;
    Value lanes;      // to be added to `bytes`, if an index differs from lane to lane
    bool has_wrapped; // the sum may have overflowed as a signed number
} FoldedOffset;

// Adds a step to the sum. False if its value is not known, and then the sum stays as it was.
bool fold_step(const Flattener *flattener, FoldedOffset *sum, const GepStep *step);

// The sum as a constant of the index type, or a vector of them.
Value folded_value(const Flattener *flattener, const FoldedOffset *sum);

static inline bool folded_is_zero(const FoldedOffset *sum) {
    return !sum->bytes && !sum->lanes;
}

#endif
