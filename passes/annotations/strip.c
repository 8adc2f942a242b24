// The `strip-annotations` pass: removes @llvm.global.annotations, the calls of the annotation intrinsics, and the
// strings and arguments that only they used.
#include "ir/builder.h"
#include "ir/reach.h"
#include "passes/annotations/calls.h"
#include "passes/pass.h"

typedef struct {
    Module *module;
    IdVector operands; // of the annotations that are gone
    Builder builder;
} AnnotationStripper;

static void release_annotation_parts(AnnotationStripper *stripper, AnnotationParts parts) {
    for (int part = PART_TEXT; part < PART_COUNT; part++)
        vector_push(stripper->module->context, &stripper->operands, parts.values[part]);
}

// llvm.ptr.annotation and llvm.annotation return their first operand.
static void remove_annotation_call(Builder *builder, Value call, Value target) {
    Module *module = builder->module;
    const Inst *inst = inst_of(module, call);
    if (inst->opcode != OP_call ||
        (inst->type != TYPE_VOID && (!target || !types_match(module, inst->type, value_type(module, target)))))
        module_fail(module, inst->place,
                    "cannot remove this annotation: it is not a call that returns its first operand");
    if (inst->type != TYPE_VOID) {
        builder_replace(builder, call, target);
        // In code that cannot be reached, a call may annotate its own result.
        if (!builder_replacement(builder, call))
            builder_replace(builder, call, constant_simple(module, CONSTANT_UNDEF, inst->type));
    }
    builder_remove(builder, call);
}

static void strip_annotation_calls(AnnotationStripper *stripper, Global *function) {
    Module *module = stripper->module;
    builder_start(&stripper->builder, module, function);
    FOR_EACH_INST(value, module, function->body) {
        if (!intrinsic_is(called_intrinsic(module, inst_of(module, value)), IS_ANNOTATION))
            continue;
        AnnotationParts parts = annotation_call_parts(module, inst_of(module, value));
        release_annotation_parts(stripper, parts);
        remove_annotation_call(&stripper->builder, value, parts.values[PART_TARGET]);
    }
    builder_finish(&stripper->builder);
}

void run_strip_annotations(const PassRun *run) {
    Module *module = run->module;
    AnnotationStripper stripper = {.module = module};
    IdVector unwanted = find_annotation_intrinsics(module);
    FOR_EACH_GLOBAL(value, module) {
        if (unwanted.count && global_of(module, value)->body)
            strip_annotation_calls(&stripper, global_of(module, value));
    }
    List entries = annotation_entries(module);
    for (uint32_t i = 0; i < entries.count; i++)
        release_annotation_parts(&stripper, annotation_entry_parts(module, entries.items[i]));
    if (annotation_array(module))
        vector_push(module->context, &unwanted, annotation_array(module));
    remove_unused_globals(module, (List){unwanted.items, unwanted.count},
                          (List){stripper.operands.items, stripper.operands.count});
    if (annotation_array(module))
        module_fail(module, global_of(module, annotation_array(module))->place,
                    "cannot remove '%s': the module uses it", value_string(module, annotation_array(module)));
    vector_free(module->context, &unwanted);
    vector_free(module->context, &stripper.operands);
    builder_free(&stripper.builder);
}
