// Fits comdats to the new object format (LangRef, "Comdats"). One that the format cannot hold is dissolved: its
// members become weak, so that the linker still keeps one definition of each.
#include "passes/retarget/retarget.h"

// A comdat that must be dissolved maps to its kind.
typedef Map DissolvedComdats;

static bool merges_duplicates(Word kind) {
    return kind != WORD_nodeduplicate && kind != WORD_noduplicates;
}

// Gives the comdat the kind that it has in the new format, or would have.
static bool format_keeps_comdat(const Retarget *retarget, Comdat *comdat) {
    Module *module = retarget->module;
    const FormatInfo *old_format = retarget->old_platform.format;
    ComdatSupport support = retarget->new_platform.format->comdats;
    Value named = global_find(module, symbol_text(module, comdat->name));
    const Global *key = named && global_of(module, named)->comdat == comdat->name ? global_of(module, named) : NULL;
    // COFF merges comdats by their keys, and so never those with a local one. ELF merges any two of one name.
    if (support == COMDATS_KEYED)
        return key && !global_is_local(key);
    if (old_format && old_format->comdats == COMDATS_KEYED && key && global_is_local(key)) {
        comdat->kind = WORD_nodeduplicate;
        return false;
    }
    // These two are `any`, with a check that the copies agree.
    if (comdat->kind == WORD_exactmatch || comdat->kind == WORD_samesize)
        comdat->kind = WORD_any;
    return support == COMDATS_GROUPS && comdat->kind != WORD_largest;
}

static void leave_comdat(const Retarget *retarget, Global *member, Word kind) {
    if (kind == WORD_largest)
        refuse_global(retarget, member, "is in a comdat of the kind 'largest', which cannot be kept");
    if (merges_duplicates(kind) && global_is_local(member) && member->section && member->kind == GLOBAL_VARIABLE)
        refuse_global(retarget, member,
                      "would be in its section once for each module, since its comdat cannot be kept");
    if (merges_duplicates(kind) && !member->linkage)
        member->linkage = WORD_weak_odr;
    member->comdat = 0;
}

// The Itanium C++ ABI tests a guard variable, which all modules share, before anything else.
static bool starts_with_guard(const Module *module, const Global *function) {
    FOR_EACH_INST(value, module, function->body) {
        const Inst *inst = inst_of(module, value);
        if (inst->opcode == OP_load) {
            const Global *guard = as_global(module, strip_bitcasts(module, access_pointer(inst)), GLOBAL_VARIABLE);
            return guard && text_starts_with(symbol_text(module, guard->name), "_ZGV");
        }
        if (inst->opcode == OP_store || inst_is(inst, IS_CALL | IS_TERMINATOR))
            return false;
    }
    return false;
}

// An entry of llvm.global_ctors that names a member of a comdat is dropped with the duplicates of that comdat.
static void refuse_repeated_structors(const Retarget *retarget, const DissolvedComdats *dissolved, Intrinsic list) {
    Module *module = retarget->module;
    List entries = global_list_entries(module, list);
    for (uint32_t i = 0; i < entries.count; i++) {
        if (!as_constant(module, entries.items[i], CONSTANT_AGGREGATE))
            continue;
        List fields = constant_operands(module, entries.items[i]);
        Value key = fields.count > CONSTRUCTOR_DATA ? strip_bitcasts(module, fields.items[CONSTRUCTOR_DATA]) : 0;
        Word kind = value_tag(key) == VALUE_GLOBAL ? (Word)map_get(dissolved, global_of(module, key)->comdat) : 0;
        if (!kind || !merges_duplicates(kind))
            continue;
        const Global *function =
            as_global(module, strip_bitcasts(module, fields.items[CONSTRUCTOR_FUNCTION]), GLOBAL_FUNCTION);
        if (!function || !starts_with_guard(module, function))
            refuse_global(retarget, global_of(module, key),
                          "would be constructed or destroyed once for each module, since its comdat cannot be kept");
    }
}

// COFF merges only what is in a comdat. A `weak` definition stays out of one, so that a strong one can override it.
static void fit_keyed_comdat(Module *module, Global *global, const Map *taken) {
    bool is_object = global->kind == GLOBAL_FUNCTION || global->kind == GLOBAL_VARIABLE;
    if (global->comdat || !is_object || !global->name || !word_is(global->linkage, IS_MERGED) ||
        global->linkage == WORD_weak || map_get(taken, global->name))
        return;
    global->comdat = global->name;
    vector_push(module->context, &module->comdats, (Comdat){global->name, WORD_any});
}

void retarget_comdats(const Retarget *retarget) {
    Module *module = retarget->module;
    if (!(retarget->changes & CHANGES_FORMAT))
        return;
    DissolvedComdats dissolved = {0};
    Map kept = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->comdats.count; i++) {
        Comdat comdat = module->comdats.items[i];
        bool is_kept = format_keeps_comdat(retarget, &comdat);
        map_set(module->context, is_kept ? &kept : &dissolved, comdat.name, comdat.kind);
        if (is_kept)
            module->comdats.items[count++] = comdat;
    }
    module->comdats.count = count;
    refuse_repeated_structors(retarget, &dissolved, INTRINSIC_global_ctors);
    refuse_repeated_structors(retarget, &dissolved, INTRINSIC_global_dtors);
    FOR_EACH_GLOBAL(value, module) {
        Global *global = global_of(module, value);
        Word kind = (Word)map_get(&dissolved, global->comdat);
        if (kind)
            leave_comdat(retarget, global, kind);
        if (retarget->new_platform.format->comdats == COMDATS_KEYED)
            fit_keyed_comdat(module, global, &kept);
    }
    map_free(module->context, &dissolved);
    map_free(module->context, &kept);
}
