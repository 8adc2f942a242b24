// Takes the checks of debug info through the nodes that LLVM's verifier would reach.
#include "ir/verify/debug_info.h"

bool break_debug_rule(DebugCheck *check, Version from, Version until, const char *format, ...) {
    Verifier *verifier = check->verifier;
    Versions versions = {from, until};
    if (check->is_kept ? !rule_may_hold(verifier, versions)
                       : check->has_fault || !versions_hold(versions, assumed_version(verifier)))
        return false;
    va_list arguments;
    va_start(arguments, format);
    const char *problem = arena_format_list(check->module->context, format, arguments);
    va_end(arguments);
    if (check->is_kept)
        return break_rule(verifier, from, until, "%s", problem);
    module_warn(check->module, verifier->place, "broken debug info, which LLVM drops: %s", problem);
    check->has_fault = check->is_dropped = true;
    return false;
}

static inline void reach_node(DebugCheck *check, Value value) {
    if (!is_node(value) || check->is_reached[value_index(value)])
        return;
    check->is_reached[value_index(value)] = true;
    vector_push(check->module->context, &check->pending, value);
}

static void reach_nodes(DebugCheck *check, List values) {
    for (uint32_t i = 0; i < values.count; i++)
        reach_node(check, values.items[i]);
}

static void verify_reached_nodes(DebugCheck *check) {
    while (check->pending.count) {
        Value value = check->pending.items[--check->pending.count];
        const Node *node = node_of(check->module, value);
        check->verifier->place = node->place;
        check->has_fault = false;
        if (node->kind >= NODE_FIRST_NAMED)
            verify_debug_node(check, value);
        reach_nodes(check, (List){node->operands, node->operand_count});
    }
}

// Of !llvm.loop, LLVM drops only the locations.
static void reach_attachments(DebugCheck *check, ListId attachments) {
    for (uint32_t i = 0; i < attachment_count(check->module, attachments); i++) {
        Attachment attachment = attachment_at(check->module, attachments, i);
        bool is_dropped = attachment.kind == SYMBOL_dbg || attachment.kind == SYMBOL_llvm_loop ||
                          attachment.kind == SYMBOL_heapallocsite || attachment.kind == SYMBOL_DIAssignID;
        if (is_dropped != check->is_kept)
            reach_node(check, attachment.node);
        List operands = tuple_operands(check->module, is_dropped || !check->is_kept ? 0 : attachment.node);
        for (uint32_t j = 0; j < operands.count && j < MAX_NESTING; j++)
            expect_from(check, 11, !as_node(check->module, operands.items[j], NODE_DILocation),
                        "of the attachments, only '!llvm.loop' can hold a DILocation");
    }
}

static void reach_from_body(DebugCheck *check, const Global *function) {
    const Module *module = check->module;
    FOR_EACH_INST(value, module, function->body) {
        const Inst *inst = inst_of(module, value);
        if (!check->is_kept)
            reach_node(check, inst->debug_location);
        check->verifier->place = inst->place;
        if (inst->attachments)
            reach_attachments(check, inst->attachments);
        if ((inst_form(inst) == FORM_RECORD || inst_is(inst, IS_CALL)) &&
            inst_is_debug_info(module, inst) != check->is_kept)
            reach_nodes(check, inst_operands(inst));
    }
}

// Reaches either what is kept or what would be dropped.
static void reach_from_module(DebugCheck *check) {
    const Module *module = check->module;
    for (uint32_t i = 0; i < module->named_metadata.count; i++)
        if (is_debug_name(module, module->named_metadata.items[i].name) != check->is_kept)
            reach_nodes(check, list_of(module, module->named_metadata.items[i].nodes));
    if (!check->verifier->is_strict)
        return;
    FOR_EACH_GLOBAL(value, module) {
        check->verifier->place = global_of(module, value)->place;
        reach_attachments(check, global_of(module, value)->attachments);
        reach_from_body(check, global_of(module, value));
    }
}

static void note_listed_units(DebugCheck *check) {
    const Module *module = check->module;
    List units = named_metadata_nodes(module, SYMBOL_llvm_dbg_cu);
    for (uint32_t i = 0; i < units.count; i++) {
        Term language = value_as_term(node_field(module, node_of(module, units.items[i]), SYMBOL_language));
        check->allows_unsized_arrays |= text_starts_with(text_of(term_table[language].name), "DW_LANG_Fortran");
        map_set(module->context, &check->owners, units.items[i], true);
    }
}

static void verify_debug_names(DebugCheck *check) {
    const Module *module = check->module;
    for (uint32_t i = 0; i < module->named_metadata.count; i++) {
        const NamedMetadata *named = &module->named_metadata.items[i];
        List nodes = list_of(module, named->name == SYMBOL_llvm_dbg_cu ? named->nodes : 0);
        check->verifier->place = named->place;
        check->has_fault = false;
        expect(check,
               !is_debug_name(module, named->name) || named->name == SYMBOL_llvm_dbg_cu ||
                   named->name == SYMBOL_llvm_gcov,
               "the only name that can start with 'llvm.dbg.' is '!llvm.dbg.cu'");
        for (uint32_t j = 0; j < nodes.count; j++)
            expect(check, as_node(module, nodes.items[j], NODE_DICompileUnit), "'!llvm.dbg.cu' can list only units");
    }
}

static void verify_droppable_info(DebugCheck *check) {
    const Module *module = check->module;
    reach_from_module(check);
    if (has_debug_info_version(module)) {
        verify_reached_nodes(check);
        verify_debug_names(check);
        FOR_EACH_GLOBAL(value, module)
            verify_debug_uses(check, value);
        return;
    }
    if (check->verifier->may_lack_text)
        return;
    check->is_dropped = true;
    for (uint32_t i = 0; i < check->pending.count; i++) {
        const Node *node = node_of(module, check->pending.items[i]);
        if (node->kind < NODE_FIRST_NAMED)
            continue;
        module_warn(
            module, node->place,
            "LLVM drops all debug info unless '!llvm.module.flags' lists !{i32 2, !\"Debug Info Version\", i32 %d}",
            DEBUG_INFO_VERSION);
        return;
    }
}

static bool has_debug_nodes(const Module *module) {
    for (uint32_t index = 1; index < module->nodes.count; index++)
        if (pool_at(&module->nodes, index)->kind >= NODE_FIRST_NAMED)
            return true;
    return false;
}

void verify_debug_info(Verifier *verifier) {
    const Module *module = verifier->module;
    Context *context = module->context;
    DebugCheck check = {verifier, module, .is_kept = true};
    if (verifier->is_strict && !has_debug_nodes(module) && !has_debug_info_version(module))
        return;
    check.is_reached = context_allocate(context, module->nodes.count, sizeof(bool));
    note_listed_units(&check);
    reach_from_module(&check);
    verify_reached_nodes(&check);
    Value kept_unit = check.unit;
    check.is_kept = false;
    if (verifier->is_strict)
        verify_droppable_info(&check);
    verifier->place = kept_unit ? node_of(module, kept_unit)->place : NO_PLACE;
    require(verifier, !kept_unit || !check.is_dropped,
            "other metadata keeps this unit in the module, though LLVM drops the debug info that lists it");
    context_free(context, check.is_reached);
    vector_free(context, &check.pending);
    vector_free(context, &check.subprograms);
    vector_free(context, &check.outermost_locations);
    map_free(context, &check.owners);
    map_free(context, &check.parameters);
}
