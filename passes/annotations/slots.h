// Tells what each llvm.var.annotation in a function is on: a parameter, a local, or neither for sure.
#ifndef IRTX_PASSES_ANNOTATIONS_SLOTS_H
#define IRTX_PASSES_ANNOTATIONS_SLOTS_H

#include "passes/annotations/calls.h"
#include "passes/annotations/list.h"

typedef struct {
    AnnotationSite on;
    ListId params;
    Symbol name; // 0 if it is not known
} ODD_SIZED SlotAnswer;

typedef VECTOR(SlotAnswer) SlotAnswers;

// One answer for each call of llvm.var.annotation, in order. Free them with vector_free().
SlotAnswers resolve_annotated_slots(DataLayout *layout, const Global *function);

// The `name:` of a debug info node, or 0.
Symbol debug_node_name(const Module *module, Value node);

#endif
