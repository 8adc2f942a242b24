// NVPTX once listed its kernels and their limits in !nvvm.annotations (LLVM's "User Guide for NVPTX Back-end").
// They now have a calling convention and attributes, which older versions and libnvvm overlook.
#include "passes/downgrade/expansion.h"

static const struct {
    char attribute[20], annotation[15];
    bool has_dimensions;
} kernel_limits[] = {
    {"nvvm.cluster_dim", "cluster_dim_", true}, {"nvvm.maxclusterrank", "maxclusterrank", false},
    {"nvvm.maxnreg", "maxnreg", false},         {"nvvm.maxntid", "maxntid", true},
    {"nvvm.minctasm", "minctasm", false},       {"nvvm.reqntid", "reqntid", true},
};

// What !nvvm.annotations will list.
typedef struct {
    Downgrade *downgrade;
    IdVector nodes;
    Map keys; // a function and a key, for those that it listed before
} KernelAnnotations;

static void read_kernel_annotations(KernelAnnotations *annotations, List nodes) {
    const Module *module = annotations->downgrade->module;
    for (uint32_t i = 0; i < nodes.count; i++) {
        List operands = tuple_operands(module, nodes.items[i]);
        vector_push(module->context, &annotations->nodes, nodes.items[i]);
        for (uint32_t j = 1; j < operands.count && operands.items[0]; j += 2)
            map_set(module->context, &annotations->keys, key_pair(operands.items[0], operands.items[j]), true);
    }
}

static Value annotation_key(Module *module, const char *name) {
    return make_value(VALUE_NODE_STRING, symbol_of(module, name));
}

static bool is_annotated(const KernelAnnotations *annotations, Value function, const char *name) {
    return map_get(&annotations->keys, key_pair(function, annotation_key(annotations->downgrade->module, name)));
}

static void annotate_kernel(KernelAnnotations *annotations, Value function, const char *name, Value value) {
    Module *module = annotations->downgrade->module;
    if (is_annotated(annotations, function, name))
        return;
    Value node = node_add_tuple(module, (Value[]){function, annotation_key(module, name), value}, 3);
    vector_push(module->context, &annotations->nodes, node);
    tally_construct(annotations->downgrade, TREATMENT_RESPELLED, "a property of a kernel");
}

static void annotate_limits(KernelAnnotations *annotations, Value function) {
    Module *module = annotations->downgrade->module;
    const Global *global = global_of(module, function);
    for (size_t i = 0; i < COUNT_OF(kernel_limits); i++) {
        const Attribute *limit =
            attributes_find_string(module, global->signature.function, symbol_of(module, kernel_limits[i].attribute));
        Text numbers = symbol_text(module, limit ? limit->value : 0);
        for (const char *axis = "xyz"; *axis && numbers.size; axis++) {
            Text digits = text_split(&numbers, ',');
            int64_t number = 0;
            if (!digits.size || read_integer(digits, &number) != INTEGER_FITS_SIGNED)
                module_error(module, global->place, "\"%s\" must list numbers", kernel_limits[i].attribute);
            const char *name = arena_format(module->context, "%s%.*s", kernel_limits[i].annotation,
                                            (int)kernel_limits[i].has_dimensions, axis);
            annotate_kernel(annotations, function, name, constant_integer(module, TYPE_I32, number));
        }
    }
}

// The annotation counts parameters from 1.
static void annotate_grid_constants(KernelAnnotations *annotations, Value function) {
    Module *module = annotations->downgrade->module;
    List sets = list_of(module, global_of(module, function)->signature.parameters);
    IdVector positions = {0};
    for (uint32_t i = 0; i < sets.count; i++)
        if (attributes_find_string(module, sets.items[i], SYMBOL_nvvm_grid_constant))
            vector_push(module->context, &positions, constant_integer(module, TYPE_I32, i + 1));
    if (positions.count && !is_annotated(annotations, function, "grid_constant"))
        annotate_kernel(annotations, function, "grid_constant",
                        node_add_tuple(module, positions.items, positions.count));
    vector_free(module->context, &positions);
}

// __syncthreads() is barrier 0.
Value respell_barrier(const Expansion *expansion) {
    int64_t number = -1;
    bool is_first = constant_as_integer(expansion->module, expansion->arguments[0], &number) && !number;
    return redirect_call(expansion, is_first ? INTRINSIC_nvvm_barrier0 : INTRINSIC_nvvm_bar_sync, expansion->arguments,
                         !is_first);
}

// libnvvm, which reads LLVM 7, wants the version of NVVM IR and that of its debug info. llc takes no notice.
static void state_nvvm_version(Downgrade *downgrade) {
    Module *module = downgrade->module;
    Symbol name = symbol_of(module, "nvvmir.version");
    if (downgrade->version != OLDEST_LLVM || downgrade->was_readable || named_metadata_find(module, name))
        return;
    Value numbers[] = {2, 0, 3, 1};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = constant_integer(module, TYPE_I32, numbers[i]);
    named_metadata_append(module, name, node_add_tuple(module, numbers, COUNT_OF(numbers)));
}

void downgrade_kernels(Downgrade *downgrade) {
    Module *module = downgrade->module;
    if (downgrade->generator.back_end != BACK_END_NVPTX)
        return;
    state_nvvm_version(downgrade);
    Symbol list = symbol_of(module, "nvvm.annotations");
    KernelAnnotations annotations = {.downgrade = downgrade};
    read_kernel_annotations(&annotations, named_metadata_nodes(module, list));
    FOR_EACH_GLOBAL(value, module) {
        const Global *function = as_global(module, value, GLOBAL_FUNCTION);
        if (!function || !function->body)
            continue;
        if (function->signature.convention == CONVENTION_ptx_kernel && downgrade->version < FIRST_KERNEL_CONVENTION &&
            !downgrade->was_readable)
            annotate_kernel(&annotations, value, "kernel", constant_integer(module, TYPE_I32, 1));
        if (downgrade->version < FIRST_KERNEL_ATTRIBUTES)
            annotate_limits(&annotations, value);
        if (downgrade->version < FIRST_GRID_CONSTANT_ATTRIBUTE)
            annotate_grid_constants(&annotations, value);
    }
    if (annotations.nodes.count) {
        if (!named_metadata_find(module, list))
            named_metadata_append(module, list, annotations.nodes.items[0]);
        named_metadata_find(module, list)->nodes =
            list_intern(module, annotations.nodes.items, annotations.nodes.count);
    }
    vector_free(module->context, &annotations.nodes);
    map_free(module->context, &annotations.keys);
}
