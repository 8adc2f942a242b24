// The `strip-debug` pass: removes what `opt -strip-debug` does. The module flags stay.
#include "passes/trim/strip_debug.h"

#include "ir/builder.h"
#include "passes/dependencies/prune.h"
#include "passes/pass.h"

typedef struct {
    Module *module;
    Reach loop_parts; // the tuples in !llvm.loop attachments
    Map is_emptied;   // those that held only themselves and locations
} DebugStripper;

// A loop's node holds its first and last locations, and so may the nodes of the loops that it will be turned into.
static void strip_loop_locations(DebugStripper *stripper, Value loop) {
    Module *module = stripper->module;
    reach_add(&stripper->loop_parts, loop);
    for (Value value; (value = reach_next(&stripper->loop_parts));) {
        Node *tuple = as_node(module, value, NODE_TUPLE);
        uint32_t count = 0, self_count = 0;
        for (uint32_t i = 0; tuple && i < tuple->operand_count; i++) {
            reach_add(&stripper->loop_parts, tuple->operands[i]);
            self_count += tuple->operands[i] == value;
            if (!as_node(module, tuple->operands[i], NODE_DILocation))
                tuple->operands[count++] = tuple->operands[i];
        }
        if (!tuple || count == tuple->operand_count)
            continue;
        tuple->operand_count = count;
        map_set(module->context, &stripper->is_emptied, value, count == self_count);
    }
}

static ListId without_debug_attachments(DebugStripper *stripper, ListId attachments) {
    static const Symbol kinds[] = {SYMBOL_dbg, SYMBOL_heapallocsite, SYMBOL_DIAssignID};
    Module *module = stripper->module;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (attachment_find(module, attachments, kinds[i]))
            attachments = attachment_remove(module, attachments, kinds[i]);
    Value loop = attachment_find(module, attachments, SYMBOL_llvm_loop);
    strip_loop_locations(stripper, loop);
    return map_get(&stripper->is_emptied, loop) ? attachment_remove(module, attachments, SYMBOL_llvm_loop)
                                                : attachments;
}

static void strip_body(DebugStripper *stripper, Builder *builder, Global *function) {
    Module *module = stripper->module;
    builder_start(builder, module, function);
    FOR_EACH_INST(value, module, function->body) {
        Inst *inst = inst_of(module, value);
        inst->debug_location = 0;
        if (inst_is_debug_info(module, inst))
            builder_remove(builder, value);
        else if (inst->attachments)
            inst->attachments = without_debug_attachments(stripper, inst->attachments);
    }
    builder_finish(builder);
}

void remove_debug_intrinsics(Module *module) {
    FOR_EACH_GLOBAL(global, module) {
        if (intrinsic_is((Intrinsic)global_of(module, global)->intrinsic, IS_DEBUG_INFO))
            global_remove(module, global);
    }
}

void strip_debug_info(Module *module) {
    DebugStripper stripper = {.module = module};
    Builder builder = {.module = module};
    reach_start(&stripper.loop_parts, module);
    FOR_EACH_GLOBAL(value, module) {
        Global *global = global_of(module, value);
        global->attachments = without_debug_attachments(&stripper, global->attachments);
        if (global->body)
            strip_body(&stripper, &builder, global);
    }
    builder_free(&builder);
    reach_finish(&stripper.loop_parts);
    map_free(module->context, &stripper.is_emptied);
    remove_debug_intrinsics(module);
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->named_metadata.count; i++) {
        NamedMetadata named = module->named_metadata.items[i];
        if (!is_debug_name(module, named.name))
            module->named_metadata.items[count++] = named;
    }
    module->named_metadata.count = count;
}

// Other metadata may lead to a compile unit, which must then stay listed.
void run_strip_debug(const PassRun *run) {
    Module *module = run->module;
    strip_debug_info(module);
    remove_unused_nodes_and_types(module);
    IdVector units = {0};
    for (uint32_t index = 1; index < module->nodes.count; index++)
        if (pool_at(&module->nodes, index)->kind == NODE_DICompileUnit)
            vector_push(module->context, &units, make_value(VALUE_NODE, index));
    if (units.count)
        vector_push(module->context, &module->named_metadata,
                    (NamedMetadata){SYMBOL_llvm_dbg_cu, list_intern(module, units.items, units.count), NO_PLACE});
    vector_free(module->context, &units);
}
