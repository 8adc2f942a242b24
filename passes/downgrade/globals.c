// The properties of globals, and what the module lists: comdats, flags and assembly.
#include "ir/target/layout.h"
#include "passes/downgrade/downgrade.h"

static const struct {
    char name[21];
    uint8_t behaviour, older_behaviour;
    Version from;
} flag_behaviours[] = {
#define MODULE_FLAG(name, behaviour, from, older_behaviour) {name, behaviour, older_behaviour, from},
#include "passes/downgrade/treatments.def"
};

static const struct {
    const char *name, *text;
    Version from;
} heeded_flags[] = {
#define HEEDED_FLAG(name, from, text) {name, text, from},
#include "passes/downgrade/treatments.def"
};

static bool lacks_word(const Downgrade *downgrade, Word word) {
    return !versions_hold(word_table[word].versions, downgrade->version);
}

static void drop_late_properties(Downgrade *downgrade, Global *global) {
    for (unsigned bit = 0; global->sanitizers >> bit; bit++) {
        Word word = (Word)(WORD_no_sanitize_address + bit);
        if (!(global->sanitizers >> bit & 1) || !lacks_word(downgrade, word))
            continue;
        global->sanitizers &= (uint8_t) ~(1u << bit);
        if (word == WORD_sanitize_memtag)
            warn_of_approximation(downgrade, global->place, word_table[word].name, "the variable is not tagged");
        else
            tally_construct(downgrade, TREATMENT_DROPPED, word_table[word].name);
    }
    if (global->code_model && lacks_word(downgrade, WORD_code_model)) {
        warn_of_approximation(downgrade, global->place, "code_model", "the variable gets the module's code model");
        global->code_model = 0;
    }
    if (global->preferred_alignment && lacks_word(downgrade, WORD_prefalign)) {
        tally_construct(downgrade, TREATMENT_DROPPED, "prefalign");
        global->preferred_alignment = 0;
    }
}

static void refuse_unknown_properties(Downgrade *downgrade, AttributeSet properties, Place place) {
    FOR_EACH_ATTRIBUTE(each, downgrade->module, properties) {
        refuse_unknown_word(downgrade, place, each.record->name);
    }
}

void downgrade_global(Downgrade *downgrade, Global *global) {
    Module *module = downgrade->module;
    drop_late_properties(downgrade, global);
    refuse_unknown_properties(downgrade, global->unknown_prefix, global->place);
    refuse_unknown_properties(downgrade, global->unknown_suffix, global->place);
    downgrade_signature(downgrade, &global->signature, NULL,
                        global->intrinsic ? SETS_OF_INTRINSICS : SETS_OF_PARAMETERS, global->place);
    if (global->alignment > LARGEST_OLD_ALIGNMENT && downgrade->version < FIRST_HUGE_ALIGNMENT)
        refuse_construct(downgrade, global->place, "this alignment", FIRST_HUGE_ALIGNMENT);
    if (global->linkage == WORD_private && global->comdat && global->comdat == global->name &&
        downgrade->version < FIRST_PRIVATE_COMDAT_KEY) {
        tally_construct(downgrade, TREATMENT_RESPELLED, "the private key of a comdat");
        global->linkage = WORD_internal;
    }
    bool is_function = global->kind == GLOBAL_FUNCTION;
    if (is_function && downgrade->version < FIRST_FUNCTION_ADDRESS_SPACE &&
        (type_address_space(module, global->type) || module->layout->program_address_space))
        refuse_construct(downgrade, global->place, "a function with an address space", FIRST_FUNCTION_ADDRESS_SPACE);
    if (!global->attachments)
        return;
    ListId kept = global->attachments;
    if (global->kind == GLOBAL_IFUNC && lacks_form(downgrade, SYNTAX_ifunc_metadata))
        kept = 0;
    if (is_function && !global->body && downgrade->version < FIRST_DECLARATION_SUBPROGRAM)
        kept = attachment_remove(module, kept, SYMBOL_dbg);
    if (kept != global->attachments)
        tally_construct(downgrade, TREATMENT_DROPPED, "metadata on a declaration");
    global->attachments = downgrade_attachments(downgrade, kept, NULL);
}

static void drop_partial_profile_fields(Downgrade *downgrade, Node *summary) {
    const Module *module = downgrade->module;
    uint32_t count = 0;
    for (uint32_t i = 0; i < summary->operand_count; i++) {
        Text key = symbol_text(module, tuple_first_string(module, summary->operands[i]));
        if (text_is_one_of(key, "IsPartialProfile PartialProfileRatio"))
            tally_construct(downgrade, TREATMENT_DROPPED, "a field of the profile summary");
        else
            summary->operands[count++] = summary->operands[i];
    }
    summary->operand_count = count;
}

static void downgrade_module_flag(Downgrade *downgrade, Value node) {
    enum { BEHAVIOUR, NAME, VALUE };
    Module *module = downgrade->module;
    ModuleFlag flag;
    int64_t number = 0;
    if (!read_module_flag(module, node, &flag))
        return;
    Value *operands = node_of(module, node)->operands;
    if (symbol_is(module, flag.name, "Dwarf Version") && lacks_meaning(downgrade, FIRST_WHOLE_DWARF_5) &&
        constant_as_integer(module, flag.value, &number) && number > 4) {
        operands[VALUE] = constant_integer(module, TYPE_I32, 4);
        tally_construct(downgrade, TREATMENT_RESPELLED, "the version of DWARF");
    }
    if (downgrade->version < FIRST_PARTIAL_PROFILE && as_node(module, flag.value, NODE_TUPLE) &&
        text_is_one_of(symbol_text(module, flag.name), "ProfileSummary CSProfileSummary"))
        drop_partial_profile_fields(downgrade, node_of(module, flag.value));
    for (size_t i = 0; i < COUNT_OF(heeded_flags); i++)
        if (downgrade->version < heeded_flags[i].from && symbol_is(module, flag.name, heeded_flags[i].name))
            warn_of_approximation(downgrade, node_of(module, node)->place, heeded_flags[i].name, heeded_flags[i].text);
    for (size_t i = 0; i < COUNT_OF(flag_behaviours); i++) {
        if (flag.behaviour != flag_behaviours[i].behaviour || downgrade->version >= flag_behaviours[i].from ||
            (downgrade->was_readable && flag_behaviours[i].from != FIRST_MINIMUM_FLAG) ||
            (*flag_behaviours[i].name != '*' && !symbol_is(module, flag.name, flag_behaviours[i].name)))
            continue;
        operands[BEHAVIOUR] = constant_integer(module, TYPE_I32, flag_behaviours[i].older_behaviour);
        tally_construct(downgrade, TREATMENT_RESPELLED, "a module flag");
        return;
    }
}

// Each string gets a line of its own.
static void split_module_assembly(Downgrade *downgrade) {
    Module *module = downgrade->module;
    uint32_t count = module->asms.count;
    for (uint32_t i = 0; i < count; i++) {
        ModuleAsm whole = module->asms.items[i];
        List strings = list_of(module, whole.strings);
        if (whole.properties)
            warn_of_approximation(downgrade, NO_PLACE, "module asm(...)",
                                  "the assembly is read for the processor that llc is given");
        for (uint32_t j = 0; j < strings.count; j++)
            vector_push(module->context, &module->asms,
                        (ModuleAsm){.strings = list_intern(module, strings.items + j, 1)});
    }
    module->asms.count -= count;
    if (count)
        memmove(module->asms.items, module->asms.items + count, module->asms.count * sizeof *module->asms.items);
}

// On ELF, a comdat that is never deduplicated only lets the linker drop its unused members together.
static void dissolve_section_groups(Downgrade *downgrade) {
    Module *module = downgrade->module;
    Map dissolved = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->comdats.count; i++) {
        Comdat comdat = module->comdats.items[i];
        if (comdat.kind != WORD_nodeduplicate) {
            module->comdats.items[count++] = comdat;
            continue;
        }
        map_set(module->context, &dissolved, comdat.name, true);
        tally_construct(downgrade, TREATMENT_DROPPED, word_table[comdat.kind].name);
    }
    module->comdats.count = count;
    FOR_EACH_GLOBAL(value, module) {
        Global *global = global_of(module, value);
        if (global->comdat && map_get(&dissolved, global->comdat))
            global->comdat = 0;
    }
    map_free(module->context, &dissolved);
}

void downgrade_module_lists(Downgrade *downgrade) {
    Module *module = downgrade->module;
    if (downgrade->version < FIRST_ELF_NODEDUPLICATE && downgrade->triple.format == FORMAT_ELF && module->triple)
        dissolve_section_groups(downgrade);
    for (uint32_t i = 0; i < module->comdats.count; i++) {
        Word *kind = &module->comdats.items[i].kind;
        if (!lacks_word(downgrade, *kind))
            continue;
        tally_construct(downgrade, TREATMENT_RESPELLED, word_table[*kind].name);
        *kind = *kind == WORD_nodeduplicate ? WORD_noduplicates : WORD_nodeduplicate;
    }
    List flags = named_metadata_nodes(module, SYMBOL_llvm_module_flags);
    for (uint32_t i = 0; i < flags.count; i++)
        downgrade_module_flag(downgrade, flags.items[i]);
    split_module_assembly(downgrade);
}
