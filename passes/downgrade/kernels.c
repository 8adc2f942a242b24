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

static bool is_annotated(const Module *module, Symbol list, Value function, Value key) {
    List nodes = named_metadata_nodes(module, list);
    for (uint32_t i = 0; i < nodes.count; i++) {
        List operands = tuple_operands(module, nodes.items[i]);
        for (uint32_t j = 1; j < operands.count && operands.items[0] == function; j += 2)
            if (operands.items[j] == key)
                return true;
    }
    return false;
}

static void annotate_kernel(Downgrade *downgrade, Value function, const char *name, Value value) {
    Module *module = downgrade->module;
    Symbol list = symbol_of(module, "nvvm.annotations");
    Value key = make_value(VALUE_NODE_STRING, symbol_of(module, name));
    if (is_annotated(module, list, function, key))
        return;
    named_metadata_append(module, list, node_add_tuple(module, (Value[]){function, key, value}, 3));
    tally_construct(downgrade, TREATMENT_RESPELLED, "a property of a kernel");
}

static void annotate_limits(Downgrade *downgrade, Value function) {
    Module *module = downgrade->module;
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
            annotate_kernel(downgrade, function, name, constant_integer(module, TYPE_I32, number));
        }
    }
}

// The annotation counts parameters from 1.
static void annotate_grid_constants(Downgrade *downgrade, Value function) {
    Module *module = downgrade->module;
    List sets = list_of(module, global_of(module, function)->signature.parameters);
    IdVector positions = {0};
    for (uint32_t i = 0; i < sets.count; i++)
        if (attributes_find_string(module, sets.items[i], SYMBOL_nvvm_grid_constant))
            vector_push(module->context, &positions, constant_integer(module, TYPE_I32, i + 1));
    if (positions.count && !is_annotated(module, symbol_of(module, "nvvm.annotations"), function,
                                         make_value(VALUE_NODE_STRING, symbol_of(module, "grid_constant"))))
        annotate_kernel(downgrade, function, "grid_constant", node_add_tuple(module, positions.items, positions.count));
    vector_free(module->context, &positions);
}

// __syncthreads() is barrier 0.
Value respell_barrier(const Expansion *expansion) {
    int64_t number = -1;
    bool is_first = constant_as_integer(expansion->module, expansion->arguments[0], &number) && !number;
    return redirect_call(expansion, is_first ? INTRINSIC_nvvm_barrier0 : INTRINSIC_nvvm_bar_sync, expansion->arguments, !is_first);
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
    if (downgrade->triple.architecture != ARCH_NVPTX && downgrade->triple.architecture != ARCH_NVPTX64)
        return;
    state_nvvm_version(downgrade);
    FOR_EACH_GLOBAL(value, module) {
        const Global *function = as_global(module, value, GLOBAL_FUNCTION);
        if (!function || !function->body)
            continue;
        if (function->signature.convention == CONVENTION_ptx_kernel && downgrade->version < FIRST_KERNEL_CONVENTION &&
            !downgrade->was_readable)
            annotate_kernel(downgrade, value, "kernel", constant_integer(module, TYPE_I32, 1));
        if (downgrade->version < FIRST_KERNEL_ATTRIBUTES)
            annotate_limits(downgrade, value);
        if (downgrade->version < FIRST_GRID_CONSTANT_ATTRIBUTE)
            annotate_grid_constants(downgrade, value);
    }
}
