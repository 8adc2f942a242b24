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
    const char *triple; // the new one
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
    Map function_attributes; // what each set became, plus 1
    IdVector stack;
    uint64_t split_budget;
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

// For a scalable type that does not: it cannot be padded.
_Noreturn void refuse_scalable_type(const Retarget *retarget, TypeId type, uint32_t offset);

// A type that has, under any layout, the size and offsets that `type` had; `type` itself if it keeps its layout.
// `offset` is where the module needs it.
TypeId padded_type(Retarget *retarget, TypeId type, uint32_t offset);

// The same bytes, as a constant of the padded type.
Value padded_constant(Retarget *retarget, Value constant, uint32_t offset);

// objects.c: variables, stack slots, and what byval, sret and their kin point to.

// A direct call takes a byval that it does not name from its callee, but not that byval's alignment, nor through a
// cast. So before anything changes, each such call gets the callee's attribute.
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

// Does the first for the intrinsics that take their alignment from the layout.
void retarget_intrinsic_access(Retarget *retarget, Inst *call);

#endif
