// Maps constants bottom up, through the visitor.
#include "ir/remap.h"

#include "ir/visit.h"

typedef struct {
    Module *module;
    Visitor visitor;
    ConstantMapper *map;
    void *data;
    // By tag and index, what each value became. Values made since the walk began are not in here.
    Value *results[VALUE_GLOBAL + 1];
    uint32_t counts[VALUE_GLOBAL + 1];
} Remapping;

static Value remap_value(void *data, Value value);

static Value remap_operands(Remapping *remapping, Value value) {
    Module *module = remapping->module;
    const Constant *original = constant_of(module, value);
    if (!original->operands || original->kind == CONSTANT_BLOCK_ADDRESS)
        return value;
    Constant shape = *original;
    if (constant_wraps_function(module, value)) {
        Value function = strip_bitcasts(module, remap_value(remapping, wrapped_function(module, value)));
        if (value_tag(function) == VALUE_GLOBAL)
            shape.operands = constant_operand_list(module, &function, 1);
    } else {
        visit_constant(&remapping->visitor, &shape);
    }
    return shape.operands == original->operands ? value : constant_intern(module, &shape);
}

static Value remap_value(void *data, Value value) {
    Remapping *remapping = data;
    ValueTag tag = value_tag(value);
    if (tag > VALUE_GLOBAL || value_index(value) >= remapping->counts[tag])
        return value;
    Value *result = &remapping->results[tag][value_index(value)];
    if (!*result)
        *result =
            remapping->map(remapping->data, value, tag == VALUE_GLOBAL ? value : remap_operands(remapping, value));
    return *result;
}

static void start_remapping(Remapping *remapping, Module *module, ConstantMapper *map, void *data) {
    *remapping = (Remapping){
        .module = module, .map = map, .data = data, .counts = {module->constants.count, module->globals.count}};
    remapping->visitor = (Visitor){module, module, remapping, .value = remap_value};
    for (size_t tag = 0; tag < COUNT_OF(remapping->results); tag++)
        remapping->results[tag] = context_allocate(module->context, remapping->counts[tag], sizeof(Value));
}

static void finish_remapping(Remapping *remapping) {
    for (size_t tag = 0; tag < COUNT_OF(remapping->results); tag++)
        context_free(remapping->module->context, remapping->results[tag]);
}

void module_map_constants(Module *module, ConstantMapper *map, void *data) {
    Remapping remapping;
    start_remapping(&remapping, module, map, data);
    FOR_EACH_GLOBAL(value, module) {
        visit_global(&remapping.visitor, global_of(module, value));
        visit_body(&remapping.visitor, global_of(module, value));
    }
    for (uint32_t index = 1; index < module->nodes.count; index++)
        if (pool_at(&module->nodes, index)->kind)
            visit_node(&remapping.visitor, pool_at(&module->nodes, index));
    finish_remapping(&remapping);
}

void map_constants_of_users(Module *module, List users, ConstantMapper *map, void *data) {
    Remapping remapping;
    start_remapping(&remapping, module, map, data);
    for (uint32_t i = 0; i < users.count; i++) {
        Value user = users.items[i];
        if (value_tag(user) == VALUE_LOCAL)
            visit_inst(&remapping.visitor, inst_of(module, user));
        else if (value_tag(user) == VALUE_NODE)
            visit_node(&remapping.visitor, node_of(module, user));
        else
            visit_global(&remapping.visitor, global_of(module, user));
    }
    finish_remapping(&remapping);
}

typedef struct {
    Module *module;
    const Map *replacements;
} GlobalReplacing;

static Value replace_global(void *data, Value original, Value mapped) {
    const GlobalReplacing *replacing = data;
    Module *module = replacing->module;
    Value replacement = map_get(replacing->replacements, original);
    if (!replacement)
        return mapped;
    TypeId type = value_type(module, original);
    return constant_cast(module, pointer_cast_opcode(module, value_type(module, replacement), type), replacement, type);
}

void module_replace_globals(Module *module, const Map *replacements) {
    module_map_constants(module, replace_global, &(GlobalReplacing){module, replacements});
}
