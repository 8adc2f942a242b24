// Finds the annotation intrinsics, and takes their calls apart.
#include "passes/annotations/calls.h"

// It walks the pool, since an intrinsic that is called without a declaration is not in the module's order.
IdVector find_annotation_intrinsics(Module *module) {
    IdVector declarations = {0};
    for (uint32_t index = 1; index < module->globals.count; index++) {
        Value value = make_value(VALUE_GLOBAL, index);
        const Global *function = as_global(module, value, GLOBAL_FUNCTION);
        if (function && intrinsic_is(function->intrinsic, IS_ANNOTATION))
            vector_push(module->context, &declarations, value);
    }
    return declarations;
}

AnnotationParts annotation_call_parts(const Module *module, const Inst *call) {
    AnnotationParts parts = {{0}, {0}};
    List arguments = call_arguments(module, call);
    for (uint32_t part = 0; part < PART_COUNT && part < arguments.count; part++)
        parts.values[part] = arguments.items[part];
    return parts;
}
