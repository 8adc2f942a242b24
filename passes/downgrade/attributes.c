// Drops and respells the attributes that are words, and checks calling conventions.
#include "ir/target/layout.h"
#include "passes/downgrade/downgrade.h"
#include "passes/downgrade/pointers.h"
#include "support/log.h"

static const struct {
    uint8_t kind, treatment;
    const char *text;
} attribute_treatments[] = {
#define ATTRIBUTE(name, treatment, text) {ATTRIBUTE_##name, TREATMENT_##treatment, text},
#include "passes/downgrade/treatments.def"
};

typedef struct {
    Downgrade *downgrade;
    SetRole role;
    Place place;
    AttributeSet set;  // as it was, without groups
    AttributeId extra; // where one attribute becomes two
} SetRewrite;

// The bits of TermInfo.number for the locations of memory(...), and one for all other memory.
enum {
    ARGUMENT_MEMORY,
    INACCESSIBLE_MEMORY,
    ERRNO_MEMORY,
    OTHER_MEMORY,
    TARGET_MEMORY_0,
    TARGET_MEMORY_1,
    MEMORY_KINDS
};

static bool lacks_arguments(const Downgrade *downgrade, const Attribute *attribute) {
    List arguments = list_of(downgrade->module, attribute->arguments);
    for (uint32_t i = 0; attribute_form(attribute) != ARGUMENTS_PHRASE && i < arguments.count; i++)
        if (lacks_term(downgrade, arguments.items[i]))
            return true;
    return false;
}

// A location that the version lacks was then part of a wider one. False if irtx does not know one of the words.
static bool read_accesses(const Downgrade *downgrade, const Attribute *memory, uint8_t accesses[MEMORY_KINDS]) {
    const Module *module = downgrade->module;
    for (uint32_t i = 0; i < memory_entry_count(module, memory); i++) {
        MemoryEntry entry = memory_entry(module, memory, i);
        if (!value_as_term(entry.access) || (entry.location && !value_as_term(entry.location)))
            return false;
        uint32_t kinds = entry.location ? term_table[value_as_term(entry.location)].number : UINT32_MAX;
        for (unsigned kind = 0; kind < MEMORY_KINDS; kind++)
            if (kinds >> kind & 1)
                accesses[kind] = (uint8_t)term_table[value_as_term(entry.access)].number;
    }
    if (lacks_term(downgrade, term_value(TERM_errnomem)))
        accesses[OTHER_MEMORY] |= accesses[ERRNO_MEMORY];
    if (lacks_term(downgrade, term_value(TERM_target_mem0)))
        accesses[INACCESSIBLE_MEMORY] |= accesses[TARGET_MEMORY_0] | accesses[TARGET_MEMORY_1];
    return true;
}

static AttributeId memory_with_accesses(Downgrade *downgrade, const uint8_t accesses[MEMORY_KINDS]) {
    static const uint16_t locations[MEMORY_KINDS] = {TERM_argmem, TERM_inaccessiblemem, TERM_errnomem,
                                                     TERM_NONE,   TERM_target_mem0,     TERM_target_mem1};
    MemoryEntry entries[MEMORY_KINDS] = {{0, term_value((Term)(TERM_none + accesses[OTHER_MEMORY]))}};
    uint32_t count = 1;
    for (unsigned kind = 0; kind < MEMORY_KINDS; kind++) {
        Value location = term_value((Term)locations[kind]);
        if (accesses[kind] != accesses[OTHER_MEMORY] && !lacks_term(downgrade, location))
            entries[count++] = (MemoryEntry){location, term_value((Term)(TERM_none + accesses[kind]))};
    }
    bool omits_default = count > 1 && !accesses[OTHER_MEMORY];
    return attribute_memory(downgrade->module, entries + omits_default, count - omits_default);
}

static AttributeId respell_memory(SetRewrite *rewrite, const Attribute *memory) {
    static const uint8_t by_access[] = {ATTRIBUTE_readnone, ATTRIBUTE_readonly, ATTRIBUTE_writeonly, ATTRIBUTE_NONE};
    uint8_t accesses[MEMORY_KINDS] = {0};
    if (!read_accesses(rewrite->downgrade, memory, accesses))
        return 0;
    if (rewrite->downgrade->version >= attribute_table[ATTRIBUTE_memory].versions.from)
        return memory_with_accesses(rewrite->downgrade, accesses);
    uint8_t of_arguments = accesses[ARGUMENT_MEMORY], inaccessible = accesses[INACCESSIBLE_MEMORY];
    if (!accesses[OTHER_MEMORY] && (of_arguments || inaccessible))
        rewrite->extra = !inaccessible  ? ATTRIBUTE_argmemonly
                         : of_arguments ? ATTRIBUTE_inaccessiblemem_or_argmemonly
                                        : ATTRIBUTE_inaccessiblememonly;
    return by_access[of_arguments | inaccessible | accesses[OTHER_MEMORY]];
}

// denormal_fpenv(OUTPUT|INPUT, float: OUTPUT|INPUT), in which one mode may stand for both.
static AttributeId respell_denormal_modes(SetRewrite *rewrite, const Attribute *attribute) {
    Module *module = rewrite->downgrade->module;
    Output modes[2] = {{.context = module->context}, {.context = module->context}};
    Output *current = modes;
    List words = list_of(module, attribute->arguments);
    for (uint32_t i = 0; i < words.count; i++) {
        Output spelling = {.context = module->context};
        put_literal(&spelling, module, words.items[i]);
        Text word = output_finish(&spelling);
        if (text_starts_with(word, "float"))
            current = modes + 1;
        else if (text_is(word, "|"))
            put_char(current, ',');
        else if (!text_is_one_of(word, ", :"))
            put_string(current, text_is(word, "preservesign")   ? "preserve-sign"
                                : text_is(word, "positivezero") ? "positive-zero"
                                                                : word.data);
    }
    if (modes[1].size)
        rewrite->extra = attribute_string(module, SYMBOL_denormal_fp_math_f32, output_finish(modes + 1).data);
    return modes->size ? attribute_string(module, SYMBOL_denormal_fp_math, output_finish(modes).data) : 0;
}

static bool describes_effects(AttributeKind kind) {
    return kind == ATTRIBUTE_memory || kind == ATTRIBUTE_readnone || kind == ATTRIBUTE_readonly ||
           kind == ATTRIBUTE_argmemonly;
}

// Whether the version would take the attribute for a stronger promise.
static bool promises_too_much(const SetRewrite *rewrite, AttributeKind kind) {
    const Downgrade *downgrade = rewrite->downgrade;
    const Module *module = downgrade->module;
    if (downgrade->was_readable || rewrite->role == SETS_OF_INTRINSICS)
        return false;
    // It would delete a call that has no effects, though that may never return.
    if (rewrite->role == SETS_OF_FUNCTIONS)
        return describes_effects(kind) && lacks_meaning(downgrade, FIRST_ENDLESS_CYCLES) &&
               !promises_progress(module, rewrite->set);
    return (kind == ATTRIBUTE_nonnull || kind == ATTRIBUTE_align) &&
           lacks_meaning(downgrade, FIRST_POISON_ATTRIBUTES) &&
           !attributes_find(module, rewrite->set, ATTRIBUTE_noundef) &&
           !attributes_find(module, rewrite->set, ATTRIBUTE_dereferenceable) &&
           !attributes_find_trait(module, rewrite->set, PASSES_POINTEE);
}

// A hint that the version has, but not in this form or place.
static bool lacks_hint_form(const SetRewrite *rewrite, const Attribute *attribute) {
    const Downgrade *downgrade = rewrite->downgrade;
    List arguments = list_of(downgrade->module, attribute->arguments);
    switch (attribute->kind) {
    case ATTRIBUTE_nofree:
        return rewrite->role != SETS_OF_FUNCTIONS && lacks_form(downgrade, SYNTAX_parameter_nofree);
    case ATTRIBUTE_range:
        return arguments.count == 2 && arguments.items[0] == arguments.items[1] &&
               lacks_form(downgrade, SYNTAX_empty_range);
    case ATTRIBUTE_dead_on_return:
        return arguments.count && lacks_form(downgrade, SYNTAX_sized_dead_on_return);
    case ATTRIBUTE_align:
        return attribute->number > alignment_bytes(LARGEST_OLD_ALIGNMENT) && downgrade->version < FIRST_HUGE_ALIGNMENT;
    default:
        return false;
    }
}

static AttributeId treat_by_row(SetRewrite *rewrite, AttributeId id, AttributeKind kind) {
    Downgrade *downgrade = rewrite->downgrade;
    for (size_t i = 0; i < COUNT_OF(attribute_treatments); i++)
        if (attribute_treatments[i].kind == kind)
            return apply_attribute_row(downgrade, attribute_table[kind].name,
                                       (Treatment)attribute_treatments[i].treatment, attribute_treatments[i].text,
                                       rewrite->place);
    return id;
}

static AttributeId rewrite_attribute(void *data, AttributeId id) {
    SetRewrite *rewrite = data;
    Downgrade *downgrade = rewrite->downgrade;
    const Attribute *attribute = attribute_of(downgrade->module, id);
    AttributeKind kind = (AttributeKind)attribute->kind;
    if (kind == ATTRIBUTE_STRING)
        return downgrade_string_attribute(downgrade, id, rewrite->place);
    if (kind == ATTRIBUTE_UNKNOWN) {
        refuse_unknown_word(downgrade, rewrite->place, attribute->name);
        return 0;
    }
    // Opaque pointers lose these types only once they have got their pointees from them.
    if (attribute->type && kind != ATTRIBUTE_range)
        return has_opaque_pointers(downgrade->module)
                   ? id
                   : without_late_type(downgrade->module, id, downgrade->version, rewrite->role == SETS_OF_ASSEMBLY);
    AttributeId older = 0;
    List arguments = list_of(downgrade->module, attribute->arguments);
    if (promises_too_much(rewrite, kind) || lacks_hint_form(rewrite, attribute))
        older = 0;
    else if (attribute_table[kind].versions.from <= downgrade->version && !lacks_arguments(downgrade, attribute))
        return id;
    else if (kind == ATTRIBUTE_memory)
        older = respell_memory(rewrite, attribute);
    else if (kind == ATTRIBUTE_denormal_fpenv)
        older = respell_denormal_modes(rewrite, attribute);
    else if (kind == ATTRIBUTE_uwtable)
        older = ATTRIBUTE_uwtable;
    else if (kind == ATTRIBUTE_captures && arguments.count == 1 && arguments.items[0] == term_value(TERM_none))
        older = ATTRIBUTE_nocapture;
    else if (!attribute_is(attribute, IS_HINT))
        return treat_by_row(rewrite, id, kind);
    bool is_respelled = older || (rewrite->extra && (kind == ATTRIBUTE_memory || kind == ATTRIBUTE_denormal_fpenv));
    tally_construct(downgrade, is_respelled ? TREATMENT_RESPELLED : TREATMENT_DROPPED, attribute_table[kind].name);
    return older;
}

static AttributeSet rewrite_set(Downgrade *downgrade, AttributeSet set, SetRole role, Place place) {
    Module *module = downgrade->module;
    SetRewrite rewrite = {downgrade, role, place, .set = attributes_expand(module, set)};
    AttributeSet contents = attributes_map(module, rewrite.set, rewrite_attribute, &rewrite);
    if (rewrite.extra)
        contents = attributes_add(module, contents, rewrite.extra);
    if (role == SETS_OF_FUNCTIONS)
        contents = downgrade_processor(downgrade, contents, place);
    if (contents == rewrite.set)
        return set;
    return attributes_use_group(module, set) ? attributes_as_group(module, contents) : contents;
}

// `list` is a set, or for parameters a list of sets. `explain` counts each use, and a refusal names each, so they do
// without the cache.
static ListId rewrite_list_once(Downgrade *downgrade, ListId list, SetRole role, Place place) {
    Module *module = downgrade->module;
    uint32_t known = list ? side_get(&downgrade->rewritten_sets[role], list) : 1;
    if (known)
        return known - 1;
    Signature result = {0};
    uint32_t error_count = module->context->log->error_count;
    if (role < SETS_OF_PARAMETERS) {
        result.parameters = rewrite_set(downgrade, list, role, place);
    } else {
        List old = list_of(module, list);
        AttributeSet *sets = context_allocate(module->context, old.count, sizeof *sets);
        for (uint32_t i = 0; i < old.count; i++)
            sets[i] = rewrite_set(downgrade, old.items[i], role, place);
        signature_set_parameters(module, &result, sets, old.count);
        context_free(module->context, sets);
    }
    if (!downgrade->explains && module->context->log->error_count == error_count)
        side_set(module->context, &downgrade->rewritten_sets[role], list, result.parameters + 1);
    return result.parameters;
}

// The verifier refuses a late convention that is written as a word. Any version reads one as a number.
static void check_convention(Downgrade *downgrade, const Signature *signature, Place place) {
    Module *module = downgrade->module;
    if (!text_starts_with(symbol_text(module, signature->convention_name), "cc"))
        return;
    for (unsigned word = 1; word < WORD_COUNT; word++)
        if (word_is((Word)word, IS_CONVENTION) && word_table[word].convention == signature->convention &&
            word_table[word].versions.from > downgrade->version)
            refuse_construct(downgrade, place, arena_format(module->context, "'%s'", word_table[word].name),
                             word_table[word].versions.from);
}

// Clang states the alignment of each aggregate of floats on AArch64. Unless the source has raised it, it is the one
// that the AAPCS gives the type anyway.
static bool is_usual_stack_alignment(const Downgrade *downgrade, const Attribute *alignstack, TypeId type) {
    enum { STACK_SLOT_BYTES = 8, STACK_ALIGNMENT = 16 };
    Module *module = downgrade->module;
    if (downgrade->generator.back_end != BACK_END_AARCH64 || downgrade->triple.format == FORMAT_MACHO ||
        type_kind(module, type) != TYPE_ARRAY || !type_of(module, type)->is_sized ||
        type_of(module, type)->has_scalable)
        return false;
    uint64_t alignment = layout_alignment(module->layout, type);
    return alignstack->number == (alignment <= STACK_SLOT_BYTES ? STACK_SLOT_BYTES : STACK_ALIGNMENT);
}

// Drops an attribute that the version has, but not for a value of this type.
static AttributeSet without_mistyped(Downgrade *downgrade, AttributeSet set, TypeId type) {
    Module *module = downgrade->module;
    AttributeKind kind = ATTRIBUTE_alignstack;
    bool is_lacked = lacks_form(downgrade, SYNTAX_parameter_alignstack);
    if (type_is_vector(module, type)) {
        kind = ATTRIBUTE_align;
        is_lacked = downgrade->version < FIRST_ALIGNED_POINTER_VECTORS;
    } else if (type_kind(module, type) == TYPE_STRUCT) {
        kind = ATTRIBUTE_nofpclass;
        is_lacked = downgrade->version < FIRST_FAST_STRUCTS;
    }
    const Attribute *attribute = is_lacked ? attributes_find(module, set, kind) : NULL;
    if (!attribute || (kind == ATTRIBUTE_alignstack && !is_usual_stack_alignment(downgrade, attribute, type)))
        return set;
    tally_construct(downgrade, TREATMENT_DROPPED, attribute_table[kind].name);
    return attributes_remove(module, set, kind);
}

static bool may_have_mistyped(const Downgrade *downgrade) {
    Version version = downgrade->version;
    return (downgrade->has_pointer_vectors && version < FIRST_ALIGNED_POINTER_VECTORS) ||
           (version >= attribute_table[ATTRIBUTE_nofpclass].versions.from && version < FIRST_FAST_STRUCTS) ||
           (downgrade->generator.back_end == BACK_END_AARCH64 && lacks_form(downgrade, SYNTAX_parameter_alignstack));
}

static void drop_mistyped_attributes(Downgrade *downgrade, Signature *signature, const Inst *call) {
    Module *module = downgrade->module;
    if (signature->result)
        signature->result = without_mistyped(downgrade, signature->result, type_of(module, signature->type)->element);
    List sets = list_of(module, signature->parameters);
    List typed = call ? call_arguments(module, call) : type_members(module, signature->type);
    for (uint32_t i = 0; i < sets.count && i < typed.count; i++) {
        TypeId type = call ? value_type(module, typed.items[i]) : typed.items[i];
        if (!sets.items[i] || type_is_pointer(module, type) || type_is_integer(module, type))
            continue;
        AttributeSet kept = without_mistyped(downgrade, sets.items[i], type);
        if (kept != sets.items[i])
            signature_set_parameter(module, signature, i, kept);
    }
}

// Without its type, the attribute would mean the pointee.
static void refuse_other_pointees(Downgrade *downgrade, const Signature *signature, Place place) {
    const Module *module = downgrade->module;
    List types = type_members(module, signature->type);
    for (uint32_t i = 0; i < types.count; i++) {
        const Attribute *passed =
            attributes_find_trait(module, signature_parameter(module, signature, i), PASSES_POINTEE);
        if (passed && passed->type && passed->type != type_of(module, types.items[i])->element)
            refuse_construct(downgrade, place, "an attribute whose type is not the pointee",
                             form_versions(SYNTAX_other_pointee).from);
    }
}

void downgrade_signature(Downgrade *downgrade, Signature *signature, const Inst *call, SetRole parameters,
                         Place place) {
    if (signature->convention_name)
        check_convention(downgrade, signature, place);
    if (signature->parameters && !has_opaque_pointers(downgrade->module) && lacks_form(downgrade, SYNTAX_typed_sret))
        refuse_other_pointees(downgrade, signature, place);
    signature->function = rewrite_list_once(downgrade, signature->function, SETS_OF_FUNCTIONS, place);
    signature->result = rewrite_list_once(downgrade, signature->result, SETS_OF_RESULTS, place);
    signature->parameters = rewrite_list_once(downgrade, signature->parameters, parameters, place);
    if (signature->type && may_have_mistyped(downgrade))
        drop_mistyped_attributes(downgrade, signature, call);
}
