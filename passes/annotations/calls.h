// The calls that carry annotations inside functions.
#ifndef IRTX_PASSES_ANNOTATIONS_CALLS_H
#define IRTX_PASSES_ANNOTATIONS_CALLS_H

#include "passes/annotations/annotations.h"

// llvm.var.annotation, llvm.ptr.annotation and llvm.annotation.
typedef enum { ANNOTATES_NOTHING, ANNOTATES_SLOT, ANNOTATES_FIELD, ANNOTATES_EXPRESSION } AnnotationIntrinsic;

typedef struct {
    IdVector declarations; // if it is empty, no function needs a look
    Map kinds;             // from each of them to its AnnotationIntrinsic
} AnnotationIntrinsics;

AnnotationIntrinsics find_annotation_intrinsics(Module *module);
void free_annotation_intrinsics(Context *context, AnnotationIntrinsics *intrinsics);

static inline AnnotationIntrinsic annotation_call_kind(const Module *module, const AnnotationIntrinsics *intrinsics,
                                                       const Inst *inst) {
    if (!inst_is(inst, IS_CALL))
        return ANNOTATES_NOTHING;
    return (AnnotationIntrinsic)map_get(&intrinsics->kinds, strip_bitcasts(module, inst->operands[0]));
}

AnnotationParts annotation_call_parts(const Module *module, const Inst *call);

#endif
