// Makes a module keep every size, offset and alignment under other data layouts, for retarget and downgrade.
//
// Only memory has a layout, so values keep their types and signatures keep their registers. What changes is each
// place where a type meets memory: objects get padded types, addresses become byte offsets, and a load or store of
// a whole aggregate is taken apart.
#ifndef IRTX_PASSES_RELAYOUT_RELAYOUT_H
#define IRTX_PASSES_RELAYOUT_RELAYOUT_H

#include "passes/flatten/flatten.h"

typedef struct {
    Module *module;
    DataLayout *old_layout;
    const char *action, *where; // for "cannot ACTION: the type has another layout WHERE"
    bool fills_byval;           // see InstructionSet.truncates_byval
    LayoutComparison comparisons[3];
    size_t comparison_count;
    Flattener flattener;
    Map padded_types, padded_constants;
    Map old_address_types; // of the globals whose typed pointer has changed
    IdVector stack;
    uint64_t split_budget;
} Relayout;

// relayout.c

Relayout relayout_create(DataLayout *old_layout, const char *action, const char *where);

// Adds one of at most three layouts under which the result must be right. NULL adds none.
void relayout_compare_with(Relayout *relayout, const char *text);

// Rewrites the module, but does not set its layout. Call spell_out_pointee_attributes() first. To save the caller a
// walk, each call is first given to `edit_call`, unless that is NULL.
typedef void CallEditor(void *data, Builder *builder, Value call);
void relayout_module(Relayout *relayout, CallEditor *edit_call, void *data);

// padding.c

// Whether each layout has a sized type as it was, alignment aside.
bool keeps_its_layout(Relayout *relayout, TypeId type);

// Fails because a scalable type has another layout, and cannot be padded.
_Noreturn void refuse_scalable_type(const Relayout *relayout, TypeId type, Place place);

// A type that has, under any layout, the size and offsets that `type` had; `type` itself if it keeps its layout.
// Errors are reported at `place`.
TypeId padded_type(Relayout *relayout, TypeId type, Place place);

// The same bytes, as a constant of the padded type.
Value padded_constant(Relayout *relayout, Value constant, Place place);

// objects.c: variables, stack slots, and what byval, sret and their kin point to.

// Copies byval and its kin from each callee to the direct calls that leave them out. LLVM lets a call inherit the
// attribute, but not its alignment, and not through the cast that a relayout may add. Call it before any other change.
void spell_out_pointee_attributes(Module *module);

// Changes the type and alignment of a variable or alias, or the signature of a function.
void relayout_global_type(Relayout *relayout, Value global);

// Fits the initialiser, or the function's arguments, to the new type. Constants must have been mapped by then.
void relayout_global_contents(Relayout *relayout, Global *global);
void relayout_arguments(Relayout *relayout, Builder *builder);

void relayout_alloca(Relayout *relayout, Builder *builder, Value alloca);
void relayout_call_arguments(Relayout *relayout, Builder *builder, Value call);

// accesses.c

// Gives a load or store its old alignment, and takes it apart if its type does not keep its layout.
void relayout_access(Relayout *relayout, Builder *builder, Value access);

// Writes out the old alignment in a call of an intrinsic that would take it from the layout.
void relayout_intrinsic_access(Relayout *relayout, Inst *call);

#endif
