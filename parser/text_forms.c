// Notes the spellings that irtx reads and some or all versions of LLVM do not, where the IR would not show them.
#include "ir/decimal/decimal.h"
#include "parser/actions.h"

Construct *note_text_form(Parser *parser, SyntaxForm form, Place place) {
    Module *module = parser->module;
    uint32_t entity = module->global_order.count + 1;
    if (parser->last_noted[form] == entity)
        return NULL;
    parser->last_noted[form] = entity;
    vector_push(parser->context, &module->text_forms, (TextForm){form, form_construct(form, place)});
    return &module->text_forms.items[module->text_forms.count - 1].construct;
}

void note_odd_construct(Parser *parser, SyntaxForm form, Place place, Versions versions, const char *name) {
    Construct *construct = note_text_form(parser, form, place);
    if (construct)
        *construct = (Construct){versions, place, name, ""};
}

void note_summary_keys(Parser *parser, Phrase entry, Place place) {
    List items = list_of(parser->module, entry);
    for (uint32_t i = 0; i < items.count; i++) {
        Text key =
            symbol_text(parser->module, value_tag(items.items[i]) == VALUE_WORD ? value_index(items.items[i]) : 0);
        if (text_is_one_of(key, "callsites allocs"))
            note_text_form(parser, SYNTAX_summary_with_callsites, place);
        if (text_is(key, "tail"))
            note_text_form(parser, SYNTAX_summary_with_tail, place);
        if (text_is(key, "importType"))
            note_text_form(parser, SYNTAX_summary_with_import_type, place);
        if (text_is(key, "noRenameOnPromotion"))
            note_text_form(parser, SYNTAX_summary_without_renaming, place);
    }
}

void note_other_pointee(Parser *parser, Place place, TypeId own, TypeId used) {
    Module *module = parser->module;
    bool is_guess = parser->has_dropped_type && parser->guessed_pointee_in == parser->entity_start;
    Construct *construct =
        has_opaque_pointers(module) || is_guess ? NULL : note_text_form(parser, SYNTAX_other_pointee, place);
    if (!construct)
        return;
    construct->name = arena_format(parser->context, "using a value of the type '%s' as '%s'", type_string(module, own),
                                   type_string(module, used));
    if (module->dialect.pointers == POINTERS_UNSEEN)
        construct->versions = form_versions(SYNTAX_opaque_pointer);
}

// Before LLVM 23, a decimal is rounded to a double, which must then be a number of its type.
void note_float_spelling(Parser *parser, const Constant *number) {
    if (!is_inexact_decimal(parser->module, number))
        return;
    if (number->type > TYPE_DOUBLE) {
        note_text_form(parser, SYNTAX_wide_decimal, number->place);
        return;
    }
    Construct *construct = note_text_form(parser, SYNTAX_inexact_decimal, number->place);
    if (!construct)
        return;
    construct->name =
        arena_format(parser->context, "%s is not exact as a '%s', so it", symbol_string(parser->module, number->text),
                     type_string(parser->module, number->type));
    construct->advice = arena_format(parser->context, "write %s", float_bits_spelling(parser->module, number));
}

void note_if_late_target(Parser *parser, Place place) {
    const Module *module = parser->module;
    if (parser->has_definitions || module->named_types.count || module->node_order.count || module->asms.count ||
        module->comdats.count || module->groups.count || module->named_metadata.count)
        note_text_form(parser, SYNTAX_late_target, place);
}

void note_misplaced_word(Parser *parser, Place place, const char *order) {
    Construct *construct = note_text_form(parser, SYNTAX_misplaced_word, place);
    if (construct)
        construct->advice = order;
}

// Where LLVM wants each modifier. Only attributes and fast-math flags can come twice.
enum {
    RANK_FLAG = 1,
    RANK_LINKAGE,
    RANK_PREEMPTION,
    RANK_VISIBILITY,
    RANK_STORAGE,
    RANK_THREAD_LOCAL,
    RANK_UNNAMED_ADDR,
    RANK_GLOBAL_SPACE,
    RANK_CONVENTION,
    RANK_ATTRIBUTE,
    RANK_CALL_SPACE,
    RANK_SECTION,
    RANK_PARTITION,
    RANK_COMDAT,
    RANK_ALIGNMENT,
    RANK_PREFERRED_ALIGNMENT,
    RANK_GC,
    RANK_PREFIX,
    RANK_PROLOGUE,
    RANK_PERSONALITY,
};

static unsigned word_rank(Word word) {
    static const uint8_t ranked_words[][2] = {
        {WORD_thread_local, RANK_THREAD_LOCAL},
        {WORD_section, RANK_SECTION},
        {WORD_partition, RANK_PARTITION},
        {WORD_prefalign, RANK_PREFERRED_ALIGNMENT},
        {WORD_gc, RANK_GC},
        {WORD_prefix, RANK_PREFIX},
        {WORD_prologue, RANK_PROLOGUE},
        {WORD_personality, RANK_PERSONALITY},
    };
    for (size_t i = 0; word && i < COUNT_OF(ranked_words); i++)
        if (ranked_words[i][0] == word)
            return ranked_words[i][1];
    return word_is(word, IS_LINKAGE)        ? RANK_LINKAGE
           : word_is(word, IS_PREEMPTION)   ? RANK_PREEMPTION
           : word_is(word, IS_VISIBILITY)   ? RANK_VISIBILITY
           : word_is(word, IS_STORAGE)      ? RANK_STORAGE
           : word_is(word, IS_UNNAMED_ADDR) ? RANK_UNNAMED_ADDR
           : word_is(word, IS_CONVENTION)   ? RANK_CONVENTION
           : word_is(word, IS_FLAG)         ? RANK_FLAG
                                            : RANK_ATTRIBUTE;
}

static unsigned modifier_rank(const Parser *parser, const Modifier *modifier, ModifierList list, unsigned last) {
    switch (modifier->kind) {
    case MODIFIER_WORD:
    case MODIFIER_PROPERTY:
    case MODIFIER_FUNCTION_DATA:
        return word_of(parser, modifier->token) ? word_rank(word_of(parser, modifier->token)) : RANK_ATTRIBUTE;
    case MODIFIER_ADDRESS_SPACE:
        return list == BEFORE_CALLEE ? RANK_CALL_SPACE : RANK_GLOBAL_SPACE;
    case MODIFIER_CONVENTION:
        return RANK_CONVENTION;
    case MODIFIER_COMDAT:
        return RANK_COMDAT;
    case MODIFIER_ALIGNMENT:
        return list == AFTER_PARAMETERS && last > RANK_ATTRIBUTE ? RANK_ALIGNMENT : RANK_ATTRIBUTE;
    default:
        return RANK_ATTRIBUTE;
    }
}

void note_modifier_order(Parser *parser, ModifierMark start, ModifierList list) {
    static const char *const orders[] = {
        [BEFORE_VARIABLE] = "the order is: linkage, 'dso_local', visibility, DLL storage, 'thread_local', "
                            "'unnamed_addr', 'addrspace', 'externally_initialized'",
        [BEFORE_FUNCTION] = "the order is: linkage, 'dso_local', visibility, DLL storage, convention, attributes",
        [AFTER_PARAMETERS] = "the order is: 'unnamed_addr', 'addrspace', attributes, 'section', 'partition', 'comdat', "
                             "'align', 'gc', 'prefix', 'prologue', 'personality'",
        [BEFORE_CALLEE] = "the order is: fast-math flags, convention, attributes, 'addrspace'",
    };
    unsigned last = 0;
    for (uint32_t i = start.index; i < parser->modifiers.count; i++) {
        const Modifier *modifier = &parser->modifiers.items[i];
        unsigned rank = modifier_rank(parser, modifier, list, last);
        if (rank < last || (rank == last && rank != RANK_ATTRIBUTE && rank != RANK_FLAG) ||
            (list == BEFORE_FUNCTION && rank == RANK_UNNAMED_ADDR))
            note_misplaced_word(parser, modifier->token.place, orders[list]);
        last = rank;
    }
}

typedef struct {
    Parser *parser;
    IdVector last_parts; // by type: of the named structs that it holds by value, the last to be defined; else `void`
} TypeOrder;

static bool has_last_part(void *data, TypeId type) {
    return side_get(&((TypeOrder *)data)->last_parts, type);
}

static void find_last_part(void *data, TypeId type) {
    TypeOrder *order = data;
    const Module *module = order->parser->module;
    const Type *record = type_of(module, type);
    TypeId last = record->is_named ? type : TYPE_VOID;
    List parts = record->kind == TYPE_ARRAY ? (List){&record->element, 1}
                                            : list_of(module, record->kind == TYPE_STRUCT ? record->members : 0);
    for (uint32_t i = 0; i < parts.count; i++) {
        TypeId part = side_get(&order->last_parts, parts.items[i]);
        if (part > TYPE_VOID && (last == TYPE_VOID || type_of(module, part)->place > type_of(module, last)->place))
            last = part;
    }
    side_set(module->context, &order->last_parts, type, last);
}

static void note_if_early(Parser *parser, SyntaxForm form, TypeId type, Place place) {
    const Type *record = type_of(parser->module, type);
    if (!record->is_named || record->place < place)
        return;
    Construct *construct = note_text_form(parser, form, place);
    if (construct)
        construct->name =
            arena_format(parser->context, "this use of '%s' before its definition", type_string(parser->module, type));
}

static void note_if_unsized_yet(TypeOrder *order, TypeId type, Place place) {
    type_walk_parts(order->parser->module, type, has_last_part, find_last_part, order);
    note_if_early(order->parser, SYNTAX_early_type, side_get(&order->last_parts, type), place);
}

// LLVM needs a struct's fields as soon as it reads something that depends on them.
void note_early_types(Parser *parser) {
    const Module *module = parser->module;
    TypeOrder order = {parser, {0}};
    FOR_EACH_GLOBAL(function, module) {
        const Global *global = global_of(module, function);
        List parameters = global->kind == GLOBAL_FUNCTION ? type_members(module, global->value_type) : (List){0};
        for (uint32_t i = 0; i < parameters.count; i++)
            note_if_early(parser, SYNTAX_early_opaque_type, parameters.items[i], global->place);
        parser->last_noted[SYNTAX_early_type] = 0;
        FOR_EACH_INST(value, module, global_of(module, function)->body) {
            const Inst *inst = inst_of(module, value);
            if (inst->opcode == OP_alloca || (inst->opcode == OP_getelementptr && gep_indices(inst).count))
                note_if_unsized_yet(&order, inst->source_type, inst->place);
            if ((inst->opcode == OP_load || inst->opcode == OP_store) && !inst->alignment)
                note_if_unsized_yet(&order, access_type(module, inst), inst->place);
            if (inst->opcode == OP_insertvalue)
                note_if_early(parser, SYNTAX_early_type, inst->type, inst->place);
            if (inst->opcode == OP_load)
                note_if_early(parser, SYNTAX_early_opaque_type, inst->type, inst->place);
        }
    }
    for (uint32_t index = 1; index < module->constants.count; index++) {
        const Constant *constant = pool_at(&module->constants, index);
        if (constant->kind == CONSTANT_AGGREGATE && constant->operands)
            note_if_early(parser, SYNTAX_early_type, constant->type, constant->place);
        if (constant->kind >= CONSTANT_UNDEF && constant->kind <= CONSTANT_ZERO)
            note_if_early(parser, SYNTAX_early_opaque_type, constant->type, constant->place);
        if (constant->kind == CONSTANT_EXPRESSION && constant->opcode == OP_getelementptr)
            note_if_unsized_yet(&order, constant->source_type, constant->place);
    }
    vector_free(parser->context, &order.last_parts);
}
