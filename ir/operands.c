// The operands whose positions depend on the instruction: bundles and successors.
#include "ir/ir.h"

static void append_operands(Inst *inst, const Value *operands, uint32_t count) {
    if (count)
        memcpy(inst->operands + inst->operand_count, operands, count * sizeof *operands);
    inst->operand_count += count;
}

// Gives the old operands, which stay readable.
static List make_room_for_operands(Module *module, Inst *inst, size_t count) {
    List old = inst_operands(inst);
    inst->operands = arena_allocate(module->context, count * sizeof(Value));
    inst->operand_count = 0;
    return old;
}

void inst_set_operands(Module *module, Inst *inst, const Value *operands, uint32_t count) {
    make_room_for_operands(module, inst, count);
    append_operands(inst, operands, count);
}

void set_call_arguments(Module *module, Inst *call, const Value *arguments, uint32_t count) {
    CallSite *site = call_site_of(module, call);
    uint32_t rest = call->operand_count - 1 - site->argument_count;
    List old = make_room_for_operands(module, call, (size_t)1 + count + rest);
    append_operands(call, old.items, 1);
    append_operands(call, arguments, count);
    append_operands(call, old.items + old.count - rest, rest);
    site->argument_count = count;
}

// Both start with an id, a size, the target and the number of its arguments. A statepoint then has flags.
bool read_wrapped_call(const Module *module, const Inst *call, WrappedCall *wrapped) {
    enum { TARGET = 2, COUNT = 3 };
    List arguments = call_arguments(module, call);
    uint32_t first = COUNT + 1 + (called_intrinsic(module, call) == INTRINSIC_experimental_gc_statepoint);
    int64_t count;
    if (arguments.count < first || !constant_as_integer(module, arguments.items[COUNT], &count) ||
        (uint64_t)count > arguments.count - first)
        return false;
    *wrapped = (WrappedCall){TARGET, first, (uint32_t)count};
    return true;
}

uint32_t phi_find_entry(const Inst *phi, Value block) {
    uint32_t entry = 0;
    while (entry < phi_count(phi) && phi_block(phi, entry) != block)
        entry++;
    return entry;
}

void phi_add_entry(Module *module, Inst *phi, Value value, Value block) {
    List old = make_room_for_operands(module, phi, (size_t)phi->operand_count + 2);
    append_operands(phi, old.items, old.count);
    append_operands(phi, (Value[]){value, block}, 2);
}

bool call_next_bundle(const Module *module, const Inst *call, Bundle *bundle) {
    List pairs = list_of(module, call_site_of(module, call)->bundles);
    uint32_t at = 2 * bundle->number;
    if (at == pairs.count)
        return false;
    List before = at ? bundle->operands : call_arguments(module, call);
    *bundle = (Bundle){pairs.items[at], {before.items + before.count, pairs.items[at + 1]}, bundle->number + 1};
    return true;
}

bool call_has_bundle(const Module *module, const Inst *call, Symbol tag) {
    FOR_EACH_BUNDLE(bundle, module, call) {
        if (bundle.tag == tag)
            return true;
    }
    return false;
}

// The operands that stay move down in place.
void call_filter_bundles(Module *module, Inst *call, bool (*keeps)(void *data, const Inst *call, const Bundle *bundle),
                         void *data) {
    CallSite *site = call_site_of(module, call);
    uint32_t end = 1 + site->argument_count, old_end = call_value_count(module, call);
    IdVector kept = {0};
    FOR_EACH_BUNDLE(bundle, module, call) {
        if (!keeps(data, call, &bundle))
            continue;
        vector_push(module->context, &kept, bundle.tag);
        vector_push(module->context, &kept, bundle.operands.count);
        memmove(call->operands + end, bundle.operands.items, bundle.operands.count * sizeof(Value));
        end += bundle.operands.count;
    }
    memmove(call->operands + end, call->operands + old_end, (call->operand_count - old_end) * sizeof(Value));
    call->operand_count -= old_end - end;
    site->bundles = list_intern(module, kept.items, kept.count);
    vector_free(module->context, &kept);
}

bool module_may_have_bundle(const Module *module, Symbol tag) {
    for (uint32_t index = 1; index < module->call_sites.count; index++) {
        ListId bundles = pool_at(&module->call_sites, index)->bundles;
        for (uint32_t i = 0; bundles && i < list_of(module, bundles).count; i += 2)
            if (list_of(module, bundles).items[i] == tag)
                return true;
    }
    return false;
}

uint32_t call_value_count(const Module *module, const Inst *call) {
    uint32_t count = 1 + call_site_of(module, call)->argument_count;
    FOR_EACH_BUNDLE(bundle, module, call) {
        count += bundle.operands.count;
    }
    return count;
}

Value inst_unwind_block(const Inst *terminator) {
    bool has_one = terminator->opcode == OP_invoke ||
                   (terminator->opcode == OP_cleanupret && terminator->operand_count == 2) ||
                   (terminator->opcode == OP_catchswitch && terminator->operation == WORD_unwind);
    return has_one ? terminator->operands[terminator->operand_count - 1] : 0;
}

List inst_successors(const Module *module, const Inst *terminator) {
    uint32_t count = terminator->operand_count;
    uint32_t first;
    switch (terminator->opcode) {
    case OP_br:
        first = count > 1;
        break;
    case OP_switch:
        first = count / 2;
        break;
    case OP_invoke:
        first = count - 2;
        break;
    case OP_callbr:
        first = call_value_count(module, terminator);
        break;
    case OP_indirectbr:
    case OP_catchswitch:
    case OP_catchret:
    case OP_cleanupret:
        first = 1;
        break;
    default:
        return (List){NULL, 0};
    }
    return (List){terminator->operands + first, count - first};
}
