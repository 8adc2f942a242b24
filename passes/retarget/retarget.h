// What the parts of the retarget pass share.
//
// Only memory has a layout, so values keep their types and signatures keep their registers. What changes is each
// place where a type meets memory: objects get padded types, addresses become byte offsets, and a load or store of
// a whole aggregate is taken apart.
#ifndef IRTX_PASSES_RETARGET_RETARGET_H
#define IRTX_PASSES_RETARGET_RETARGET_H

#include "passes/flatten/flatten.h"

typedef struct {
    Module *module;
    const char *triple; // the new one as the user wrote it, for messages
    const char *normalised_triple;
    const Target *target;
    const Target *source;                      // NULL if the module's triple has no row
    const InstructionSet *old_instruction_set; // NULL if not even its architecture has one
    DataLayout *old_layout, *new_layout;

    // The old layout against each that the target may be compiled with: the module's new one, LLVM 14's and the
    // newest. A code generator puts in its own string, so the result must be right under all.
    LayoutComparison comparisons[3];
    size_t comparison_count;
    Flattener flattener;
    Map padded_types, padded_constants;
    Map old_address_types;   // of the globals whose typed pointer has changed
    Map function_attributes; // from each old set to the new one, plus 1
    IdVector stack;
    uint64_t split_budget;
    Builder builder;
} Retarget;

// obstacles.c: fails, naming the cause, if anything in the module cannot carry over.
void refuse_obstacles(Retarget *retarget);

// va_list.c: the same for variable arguments.
void refuse_foreign_va_lists(const Retarget *retarget);

// narrow.c: fits signext and zeroext to the target, and warns where it cannot.
void retarget_narrow_integers(const Retarget *retarget);

// padding.c

// Whether the target lays out a sized type as it was, alignment aside.
bool keeps_its_layout(Retarget *retarget, TypeId type);

// Fails because a scalable type has another layout on the target, and cannot be padded.
_Noreturn void refuse_scalable_type(const Retarget *retarget, TypeId type, Place place);

// A type that has, under any layout, the size and offsets that `type` had; `type` itself if it keeps its layout.
// Errors are reported at `place`.
TypeId padded_type(Retarget *retarget, TypeId type, Place place);

// The same bytes, as a constant of the padded type.
Value padded_constant(Retarget *retarget, Value constant, Place place);

// objects.c: variables, stack slots, and what byval, sret and their kin point to.

// Copies byval and its kin from each callee to the direct calls that leave them out. LLVM lets a call inherit the
// attribute, but not its alignment, and not through the cast that this pass may add. Call it before any other change.
void spell_out_pointee_attributes(Module *module);

// Changes the type and alignment of a variable or alias, or the signature of a function.
void retarget_global_type(Retarget *retarget, Value global);

// Fits the initialiser, or the function's arguments, to the new type. Constants must have been mapped by then.
void retarget_global_contents(Retarget *retarget, Global *global);
void retarget_arguments(Retarget *retarget, Builder *builder);

void retarget_alloca(Retarget *retarget, Builder *builder, Value alloca);
void retarget_call_arguments(Retarget *retarget, Builder *builder, Value call);

// accesses.c

// Gives a load or store its old alignment, and takes it apart if its type does not keep its layout.
void retarget_access(Retarget *retarget, Builder *builder, Value access);

// Writes out the old alignment in a call of an intrinsic that would take it from the layout.
void retarget_intrinsic_access(Retarget *retarget, Inst *call);

#endif
