// Finds the annotation intrinsics, and takes their calls apart.
#include "passes/annotations/calls.h"

static AnnotationIntrinsic annotation_intrinsic_named(Text name) {
    static const char *const names[] = {NULL, "llvm.var.annotation", "llvm.ptr.annotation", "llvm.annotation"};
    for (size_t kind = ANNOTATES_SLOT; kind < COUNT_OF(names); kind++) {
        size_t size = strlen(names[kind]);
        if (text_starts_with(name, names[kind]) && (name.size == size || name.data[size] == '.'))
            return (AnnotationIntrinsic)kind;
    }
    return ANNOTATES_NOTHING;
}

// It walks the pool, since an intrinsic that is called without a declaration is not in the module's order.
AnnotationIntrinsics find_annotation_intrinsics(Module *module) {
    AnnotationIntrinsics intrinsics = {0};
    for (uint32_t index = 1; index < module->globals.count; index++) {
        Value value = make_value(VALUE_GLOBAL, index);
        const Global *global = global_of(module, value);
        if (global->body || !global_is_intrinsic(global))
            continue;
        AnnotationIntrinsic kind = annotation_intrinsic_named(symbol_text(module, global->name));
        if (!kind)
            continue;
        vector_push(module->context, &intrinsics.declarations, value);
        map_set(module->context, &intrinsics.kinds, value, kind);
    }
    return intrinsics;
}

void free_annotation_intrinsics(Context *context, AnnotationIntrinsics *intrinsics) {
    vector_free(context, &intrinsics->declarations);
    map_free(context, &intrinsics->kinds);
}

AnnotationParts annotation_call_parts(const Module *module, const Inst *call) {
    AnnotationParts parts = {{0}, {0}};
    for (uint32_t part = 0; part < PART_COUNT && part < call_site_of(module, call)->argument_count; part++) {
        parts.fields[part] = part + 1;
        parts.values[part] = call->operands[part + 1];
    }
    return parts;
}
