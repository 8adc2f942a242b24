// Visits values, and maps constants bottom up.
#include "ir/walk.h"

static void visit_node_operands(Node *node, ValueVisitor *visit, void *data) {
    for (uint32_t i = 0; i < node->operand_count; i++)
        visit(data, &node->operands[i]);
}

void inst_visit_values(Module *module, Inst *inst, ValueVisitor *visit, void *data) {
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        Value *slot = &inst->operands[i];
        if (value_tag(*slot) == VALUE_NODE && node_of(module, *slot)->has_locals)
            visit_node_operands(node_of(module, *slot), visit, data);
        else
            visit(data, slot);
    }
}

void global_visit_values(Module *module, Global *global, ValueVisitor *visit, void *data) {
    Value *slots[] = {&global->initializer, &global->prefix, &global->prologue, &global->personality};
    for (size_t i = 0; i < COUNT_OF(slots); i++)
        if (*slots[i])
            visit(data, slots[i]);
    FOR_EACH_INST(value, module, global->body) {
        inst_visit_values(module, inst_of(module, value), visit, data);
    }
}

void module_visit_values(Module *module, ValueVisitor *visit, void *data) {
    FOR_EACH_GLOBAL(value, module) {
        global_visit_values(module, global_of(module, value), visit, data);
    }
    for (uint32_t index = 1; index < module->nodes.count; index++) {
        Node *node = pool_at(&module->nodes, index);
        if (node->kind && !node->has_locals)
            visit_node_operands(node, visit, data);
    }
}

typedef struct {
    Module *module;
    ConstantMapper *map;
    void *data;
    // By tag and index, what each value became. Values made since the walk began are not in here.
    Value *results[2];
    uint32_t counts[2];
    IdVector stack;
} Mapping;

static Value map_constant(Mapping *mapping, Value value);

static Value map_operands(Mapping *mapping, Value value) {
    Module *module = mapping->module;
    Constant shape = *constant_of(module, value);
    if (!shape.operands || (shape.kind >= CONSTANT_BLOCK_ADDRESS && shape.kind <= CONSTANT_NO_CFI))
        return value;
    List operands = list_of(module, shape.operands);
    uint32_t mark = mapping->stack.count;
    bool has_changed = false;
    for (uint32_t i = 0; i < operands.count; i++) {
        Value operand = map_constant(mapping, operands.items[i]);
        has_changed |= operand != operands.items[i];
        vector_push(module->context, &mapping->stack, operand);
    }
    mapping->stack.count = mark;
    if (!has_changed)
        return value;
    shape.operands = constant_operand_list(module, mapping->stack.items + mark, operands.count);
    return constant_intern(module, &shape);
}

static Value map_constant(Mapping *mapping, Value value) {
    ValueTag tag = value_tag(value);
    if (value_index(value) >= mapping->counts[tag])
        return value;
    Value *result = &mapping->results[tag][value_index(value)];
    if (!*result)
        *result = mapping->map(mapping->data, value, tag == VALUE_GLOBAL ? value : map_operands(mapping, value));
    return *result;
}

static void map_slot(void *data, Value *slot) {
    if (value_is_constant(*slot))
        *slot = map_constant(data, *slot);
}

void module_map_constants(Module *module, ConstantMapper *map, void *data) {
    Mapping mapping = {
        .module = module, .map = map, .data = data, .counts = {module->constants.count, module->globals.count}};
    for (int tag = 0; tag < 2; tag++)
        mapping.results[tag] = context_allocate(module->context, mapping.counts[tag], sizeof(Value));
    module_visit_values(module, map_slot, &mapping);
    for (int tag = 0; tag < 2; tag++)
        context_free(module->context, mapping.results[tag]);
    vector_free(module->context, &mapping.stack);
}
