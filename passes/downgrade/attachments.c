// Drops and respells the metadata on instructions and globals. Any version reads a kind that it does not know.
#include "passes/downgrade/downgrade.h"

// 0 if the profile goes.
static Value older_profile(Downgrade *downgrade, Value profile) {
    Module *module = downgrade->module;
    Symbol kind = tuple_first_string(module, profile);
    List operands = tuple_operands(module, profile);
    if (symbol_is(module, kind, "unknown"))
        return downgrade->version < FIRST_UNKNOWN_PROFILE ? 0 : profile;
    if (downgrade->version >= FIRST_WEIGHT_ORIGIN || !symbol_is(module, kind, "branch_weights") || operands.count < 2 ||
        value_tag(operands.items[1]) != VALUE_NODE_STRING)
        return profile;
    // The node is changed in place, as all its users need the same.
    Node *node = node_of(module, profile);
    node->operands++;
    *node->operands = make_value(VALUE_NODE_STRING, kind);
    node->operand_count--;
    tally_construct(downgrade, TREATMENT_DROPPED, "the origin of branch weights");
    return profile;
}

static bool holds_only_strings(const Module *module, Value tuple) {
    List operands = tuple_operands(module, tuple);
    for (uint32_t i = 0; i < operands.count; i++)
        if (value_tag(operands.items[i]) != VALUE_NODE_STRING)
            return false;
    return true;
}

static bool keeps_attachment(Downgrade *downgrade, ListId all, Attachment attachment, const Inst *inst) {
    Module *module = downgrade->module;
    switch (attachment.kind) {
    case SYMBOL_range:
        if (inst && type_is_vector(module, inst->type) && downgrade->version < FIRST_VECTOR_RANGE)
            return false;
        // fall through
    case SYMBOL_nonnull:
    case SYMBOL_align:
        return !lacks_meaning(downgrade, FIRST_POISON_ATTACHMENTS) || attachment_find(module, all, SYMBOL_noundef);
    case SYMBOL_dereferenceable:
    case SYMBOL_dereferenceable_or_null:
        return !inst || inst->opcode != OP_inttoptr || downgrade->version >= FIRST_DEREFERENCEABLE_CAST;
    case SYMBOL_alias_scope:
    case SYMBOL_noalias: // a scope may hold for one run of a loop's body, and only its declaration tells that
        return !downgrade->has_scope_declarations ||
               intrinsic_table[INTRINSIC_experimental_noalias_scope_decl].versions.from <= downgrade->version;
    case SYMBOL_annotation:
        return downgrade->version >= FIRST_ANNOTATION_TUPLES || holds_only_strings(module, attachment.node);
    case SYMBOL_prof:
        return older_profile(downgrade, attachment.node);
    default:
        return !is_lost_node(downgrade, attachment.node);
    }
}

ListId downgrade_attachments(Downgrade *downgrade, ListId attachments, const Inst *inst) {
    Module *module = downgrade->module;
    uint64_t key =
        key_pair(attachments, !inst ? 0 : type_is_vector(module, inst->type) + 2 * (inst->opcode == OP_inttoptr));
    uint32_t known = map_get(&downgrade->rewritten_attachments, key);
    if (known)
        return known - 1;
    uint32_t count = attachment_count(module, attachments);
    IdVector kept = {0};
    for (uint32_t i = 0; i < count; i++) {
        Attachment attachment = attachment_at(module, attachments, i);
        if (keeps_attachment(downgrade, attachments, attachment, inst)) {
            vector_push(module->context, &kept, attachment.kind);
            vector_push(module->context, &kept, attachment.node);
        } else if (downgrade->explains) {
            tally_construct(downgrade, TREATMENT_DROPPED,
                            arena_format(module->context, "!%s", symbol_string(module, attachment.kind)));
        }
    }
    ListId result = kept.count == 2 * count ? attachments : list_intern(module, kept.items, kept.count);
    vector_free(module->context, &kept);
    if (!downgrade->explains)
        map_set(module->context, &downgrade->rewritten_attachments, key, result + 1);
    return result;
}
