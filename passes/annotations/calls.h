// The calls that carry annotations inside functions.
#ifndef IRTX_PASSES_ANNOTATIONS_CALLS_H
#define IRTX_PASSES_ANNOTATIONS_CALLS_H

#include "passes/annotations/annotations.h"

// The module's declarations of llvm.var.annotation, llvm.ptr.annotation and llvm.annotation. If there is none, no
// function needs a look. Free them with vector_free().
IdVector find_annotation_intrinsics(Module *module);

AnnotationParts annotation_call_parts(const Module *module, const Inst *call);

#endif
