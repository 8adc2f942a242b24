// Finds the versions that read a module, by looking up each construct that its text would hold.
#include "ir/decimal/decimal.h"
#include "ir/dialect/dialect.h"
#include "ir/metadata_fields.h"
#include "ir/visit.h"

static const struct {
    Opcode opcode;
    Version from;
    uint32_t flags;
} late_flags[] = {
#define FORM(id, name, from, until, advice)
#define INSTEAD(keyword, advice)
#define LATE_FLAGS(opcode, flags, from) {OP_##opcode, from, flags},
#define LATE_CONSTANT(kind, name, from)
#include "ir/dialect/forms.def"
};

static const struct {
    char name[22];
    Version from;
} late_constants[CONSTANT_ASM + 1] = {
#define FORM(id, name, from, until, advice)
#define INSTEAD(keyword, advice)
#define LATE_FLAGS(opcode, flags, from)
#define LATE_CONSTANT(kind, name, from) [CONSTANT_##kind] = {NAME_IN_PLACE(name), from},
#include "ir/dialect/forms.def"
};

// No message lists more.
enum { MOST_LACKED_CONSTRUCTS = 1000 };

typedef struct {
    const Module *module;
    bool takes_all; // also what nothing uses
    DialectSurvey found;
    Versions harmless; // a construct that all of these read changes nothing in `found`
    Place place;       // of the record that is being looked at
    Place entity;      // of the function or other top-level entity that it is in
    Visitor visitor;   // for its types and attributes, which have no useful place of their own
    uint32_t lack_count;
    Map listed; // from a construct's own name to the last entity for which it is in `found.lacked`, plus 1
    uint32_t harmless_flags[COUNT_OF(opcode_table)];
    uint8_t *harmless_lists;
    bool *is_seen_attribute;
    bool *is_seen_value[16]; // by tag, where it matters
    enum { UNSEEN_TYPE, QUEUED_TYPE, HARMLESS_TYPE } * type_states;
    IdVector queued_types;
} Surveyor;

static inline bool is_harmless(const Surveyor *surveyor, Versions versions) {
    return versions.from <= surveyor->harmless.from && surveyor->harmless.until <= versions.until;
}

// The construct is called `before` and its name and `after`.
static void note_limit(Surveyor *surveyor, Construct construct, const char *before, const char *after) {
    Context *context = surveyor->module->context;
    DialectSurvey *found = &surveyor->found;
    Versions versions = construct.versions, wanted = surveyor->module->dialect.versions;
    bool sets_from = versions.from > found->from.versions.from;
    bool sets_until = versions.until < found->until.versions.until;
    bool is_lacked = versions.from > wanted.until || versions.until < wanted.from;
    uint64_t key = (uintptr_t)construct.name;
    surveyor->lack_count += is_lacked;
    bool is_listed = is_lacked && found->lacked.count < MOST_LACKED_CONSTRUCTS &&
                     (map_get(&surveyor->listed, key) != surveyor->entity + 1 || !found->lacked.count);
    if (!sets_from && !sets_until && !is_listed)
        return;
    construct.advice = keyword_advice(construct.name, construct.advice);
    construct.name = arena_format(context, "%s%s%s", before, construct.name, after);
    if (sets_from)
        found->from = construct;
    if (sets_until)
        found->until = construct;
    if (is_listed) {
        map_set(context, &surveyor->listed, key, surveyor->entity + 1);
        vector_push(context, &found->lacked, construct);
    }
    Versions left = survey_versions(found);
    surveyor->harmless = (Versions){left.from < wanted.until ? left.from : wanted.until,
                                    left.until > wanted.from ? left.until : wanted.from};
}

static inline void note_construct(Surveyor *surveyor, Versions versions, const char *before, const char *name,
                                  const char *after, const char *advice) {
    if (!is_harmless(surveyor, versions))
        note_limit(surveyor, (Construct){versions, surveyor->place, name, advice}, before, after);
}

static inline void note_keyword(Surveyor *surveyor, Versions versions, const char *keyword, bool can_be_left_out) {
    note_construct(surveyor, versions, "'", keyword, "'", can_be_left_out ? "leave it out" : "");
}

static void note_word(Surveyor *surveyor, Word word) {
    note_keyword(surveyor, word_table[word].versions, word_table[word].name, word_is(word, IS_FLAG | IS_SANITIZER));
}

static inline void note_form_if(Surveyor *surveyor, bool is_used, SyntaxForm form) {
    if (is_used && !is_harmless(surveyor, form_versions(form)))
        note_limit(surveyor, form_construct(form, surveyor->place), "", "");
}

static void survey_literals(Surveyor *surveyor, List literals) {
    for (uint32_t i = 0; i < literals.count; i++) {
        if (value_tag(literals.items[i]) < VALUE_TERM)
            continue;
        const TermInfo *term = &term_table[value_as_term(literals.items[i])];
        note_keyword(surveyor, term->versions, term->name, false);
        if (value_tag(literals.items[i]) == VALUE_FLAGS)
            survey_literals(surveyor, list_of(surveyor->module, value_index(literals.items[i])));
    }
}

static TypeId survey_type(void *data, TypeId type) {
    Surveyor *surveyor = data;
    if (surveyor->type_states[type] == HARMLESS_TYPE)
        return type;
    if (surveyor->type_states[type] == UNSEEN_TYPE)
        vector_push(surveyor->module->context, &surveyor->queued_types, type);
    uint32_t lack_count = surveyor->lack_count;
    const Type *record = type_of(surveyor->module, type);
    const TypeKindInfo *info = &type_kind_table[record->kind];
    if (*info->keyword)
        note_keyword(surveyor, info->versions, info->keyword, false);
    else if (record->kind == TYPE_BYTE)
        note_construct(surveyor, info->versions, "", "a byte type", "", "write an integer type");
    else
        note_construct(surveyor, info->versions, "", "a target type", "", "");
    note_form_if(surveyor, record->kind == TYPE_POINTER && !record->element, SYNTAX_opaque_pointer);
    note_form_if(surveyor, record->is_scalable, SYNTAX_scalable_vector);
    note_form_if(surveyor, record->kind == TYPE_ARRAY && type_of(surveyor->module, record->element)->is_scalable,
                 SYNTAX_scalable_array);
    surveyor->type_states[type] = lack_count == surveyor->lack_count ? HARMLESS_TYPE : QUEUED_TYPE;
    return type;
}

static void survey_queued_types(Surveyor *surveyor) {
    while (surveyor->queued_types.count) {
        Type *type = type_of(surveyor->module, surveyor->queued_types.items[--surveyor->queued_types.count]);
        if (type->is_named)
            surveyor->place = surveyor->entity = type->place;
        visit_type(&surveyor->visitor, type);
    }
}

static AttributeId survey_attribute(void *data, AttributeId id);

static void survey_group(Surveyor *surveyor, const AttributeGroup *group) {
    Place place = surveyor->place, entity = surveyor->entity;
    if (group->place != NO_PLACE)
        surveyor->place = surveyor->entity = group->place;
    List members = list_of(surveyor->module, group->attributes);
    for (uint32_t i = 0; i < members.count; i++)
        survey_attribute(surveyor, members.items[i]);
    surveyor->place = place;
    surveyor->entity = entity;
}

static AttributeId survey_attribute(void *data, AttributeId id) {
    Surveyor *surveyor = data;
    const Module *module = surveyor->module;
    if (surveyor->is_seen_attribute[id])
        return id;
    Attribute *attribute = attribute_of(module, id);
    AttributeKind kind = (AttributeKind)attribute->kind;
    uint32_t lack_count = surveyor->lack_count;
    surveyor->is_seen_attribute[id] = true;
    uint32_t group = kind == ATTRIBUTE_GROUP ? map_get(&module->group_by_number, attribute->number) : 0;
    if (group && !surveyor->takes_all)
        survey_group(surveyor, &module->groups.items[group - 1]);
    if (attribute->type)
        survey_type(surveyor, attribute->type);
    if (kind >= ATTRIBUTE_STRING)
        return id;
    note_keyword(surveyor, attribute_table[kind].versions, attribute_table[kind].name,
                 attribute_is(attribute, IS_HINT));
    survey_literals(surveyor, list_of(module, attribute->arguments));
    note_form_if(surveyor, kind == ATTRIBUTE_byval,
                 attribute->type ? SYNTAX_typed_byval : SYNTAX_untyped_byval_or_sret);
    note_form_if(surveyor, kind == ATTRIBUTE_sret, attribute->type ? SYNTAX_typed_sret : SYNTAX_untyped_byval_or_sret);
    note_form_if(surveyor, kind == ATTRIBUTE_dead_on_return && attribute->arguments, SYNTAX_sized_dead_on_return);
    List bounds = list_of(module, kind == ATTRIBUTE_range ? attribute->arguments : 0);
    note_form_if(surveyor, bounds.count == 2 && bounds.items[0] == bounds.items[1], SYNTAX_empty_range);
    surveyor->is_seen_attribute[id] = lack_count == surveyor->lack_count;
    return id;
}

// Any version reads a convention that is written as a number.
static void survey_convention(Surveyor *surveyor, const Signature *signature) {
    const SymbolEntry *name = symbol_entry(surveyor->module, signature->convention_name);
    bool has_length = name->size && name->data[name->size - 1] == ')';
    note_word(surveyor, has_length ? WORD_riscv_vls_cc : name->classes[CLASS_WORD]);
}

static void survey_signature(Surveyor *surveyor, const Signature *signature) {
    const Module *module = surveyor->module;
    List sets = list_of(module, signature->parameters);
    survey_convention(surveyor, signature);
    note_form_if(surveyor, attributes_find(module, signature->result, ATTRIBUTE_alignstack), SYNTAX_result_alignstack);
    for (uint32_t i = 0; i < sets.count; i++) {
        note_form_if(surveyor, attributes_find(module, sets.items[i], ATTRIBUTE_nofree), SYNTAX_parameter_nofree);
        note_form_if(surveyor, attributes_find(module, sets.items[i], ATTRIBUTE_alignstack),
                     SYNTAX_parameter_alignstack);
    }
}

static void survey_flags(Surveyor *surveyor, const Inst *inst) {
    uint32_t lack_count = surveyor->lack_count;
    for (unsigned word = 0; (inst->flags & KNOWN_FLAGS) >> word; word++)
        if (inst->flags >> word & 1)
            note_word(surveyor, (Word)word);
    for (size_t i = 0; i < COUNT_OF(late_flags); i++)
        if (late_flags[i].opcode == inst->opcode && (late_flags[i].flags & inst->flags))
            note_construct(surveyor, (Versions){late_flags[i].from, NOW}, "this flag on '",
                           opcode_table[inst->opcode].name, "'", "leave it out");
    if (lack_count == surveyor->lack_count)
        surveyor->harmless_flags[inst->opcode] |= inst->flags;
}

static Value survey_used_value(void *data, Value value);

static inline void survey_operands(Surveyor *surveyor, List values) {
    for (uint32_t i = 0; !surveyor->takes_all && i < values.count; i++) {
        const bool *is_seen = values.items[i] ? surveyor->is_seen_value[value_tag(values.items[i])] : NULL;
        if (is_seen && !is_seen[value_index(values.items[i])])
            survey_used_value(surveyor, values.items[i]);
    }
}

// The bits of Surveyor.harmless_lists, one for each role that a list can have in a call's signature.
enum { HARMLESS_AS_FUNCTION = 1, HARMLESS_AS_RESULT = 2, HARMLESS_AS_PARAMETERS = 4 };

// Whether its types and attributes have all been seen, and can change nothing. That holds for nearly all.
static inline bool has_harmless_details(const Surveyor *surveyor, const Inst *inst) {
    if (surveyor->type_states[inst->type] != HARMLESS_TYPE)
        return false;
    if (inst->opcode == OP_getelementptr || inst->opcode == OP_alloca)
        return surveyor->type_states[inst->source_type] == HARMLESS_TYPE;
    if (!inst_is(inst, IS_CALL))
        return true;
    const Signature *signature = &call_site_of(surveyor->module, inst)->signature;
    const uint8_t *lists = surveyor->harmless_lists;
    return surveyor->type_states[signature->type] == HARMLESS_TYPE &&
           (lists[signature->function] & HARMLESS_AS_FUNCTION) && (lists[signature->result] & HARMLESS_AS_RESULT) &&
           (lists[signature->parameters] & HARMLESS_AS_PARAMETERS);
}

static void survey_inst_details(Surveyor *surveyor, Inst *inst) {
    uint32_t lack_count = surveyor->lack_count;
    const Signature *signature = inst_is(inst, IS_CALL) ? &call_site_of(surveyor->module, inst)->signature : NULL;
    if (signature) {
        survey_signature(surveyor, signature);
        note_form_if(surveyor, attributes_find(surveyor->module, signature->result, ATTRIBUTE_elementtype),
                     SYNTAX_result_elementtype);
    }
    visit_inst(&surveyor->visitor, inst);
    survey_queued_types(surveyor);
    if (!signature || lack_count != surveyor->lack_count)
        return;
    surveyor->harmless_lists[signature->function] |= HARMLESS_AS_FUNCTION;
    surveyor->harmless_lists[signature->result] |= HARMLESS_AS_RESULT;
    surveyor->harmless_lists[signature->parameters] |= HARMLESS_AS_PARAMETERS;
}

static void survey_atomic(Surveyor *surveyor, const Inst *inst) {
    if (inst->opcode == OP_atomicrmw)
        note_word(surveyor, inst->operation);
    note_form_if(surveyor, inst_is(inst, IS_ATOMIC) && inst->alignment, SYNTAX_aligned_atomic);
    note_form_if(surveyor,
                 inst->opcode != OP_fence && type_is_vector(surveyor->module, access_type(surveyor->module, inst)),
                 inst->opcode == OP_atomicrmw ? SYNTAX_vector_atomicrmw : SYNTAX_atomic_vector_access);
}

static void survey_inst(Surveyor *surveyor, Inst *inst) {
    const Module *module = surveyor->module;
    surveyor->place = inst->place;
    note_keyword(surveyor, opcode_table[inst->opcode].versions, opcode_table[inst->opcode].name, false);
    if (inst->flags & ~surveyor->harmless_flags[inst->opcode])
        survey_flags(surveyor, inst);
    note_form_if(surveyor, inst->opcode == OP_phi && !phi_count(inst), SYNTAX_empty_phi);
    if (inst_is_atomic(inst))
        survey_atomic(surveyor, inst);
    if (!has_harmless_details(surveyor, inst)) {
        survey_inst_details(surveyor, inst);
        return;
    }
    if (inst_is(inst, IS_CALL) && call_site_of(module, inst)->signature.convention_name)
        survey_convention(surveyor, &call_site_of(module, inst)->signature);
    if (surveyor->takes_all)
        return;
    survey_operands(surveyor, inst_operands(inst));
    survey_operands(surveyor, (List){&inst->debug_location, 1});
    for (uint32_t i = 0; inst->attachments && i < attachment_count(module, inst->attachments); i++)
        survey_used_value(surveyor, attachment_at(module, inst->attachments, i).node);
}

static void survey_global(Surveyor *surveyor, Global *global) {
    surveyor->place = surveyor->entity = global->place;
    note_form_if(surveyor, global->is_undeclared, SYNTAX_undeclared_intrinsic);
    note_form_if(surveyor, global->kind == GLOBAL_IFUNC && global->attachments, SYNTAX_ifunc_metadata);
    const Word words[] = {global->linkage,
                          global->preemption,
                          global->visibility,
                          global->storage,
                          global->unnamed_addr,
                          global->thread_local,
                          global->partition ? WORD_partition : WORD_NONE,
                          global->code_model ? WORD_code_model : WORD_NONE,
                          global->preferred_alignment ? WORD_prefalign : WORD_NONE};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        note_word(surveyor, words[i]);
    for (unsigned bit = 0; global->sanitizers >> bit; bit++)
        if (global->sanitizers >> bit & 1)
            note_word(surveyor, (Word)(WORD_no_sanitize_address + bit));
    survey_signature(surveyor, &global->signature);
    visit_global(&surveyor->visitor, global);
    survey_queued_types(surveyor);
    FOR_EACH_INST(value, surveyor->module, global->body) {
        surveyor->entity = global->place;
        survey_inst(surveyor, inst_of(surveyor->module, value));
    }
}

static void survey_expression(Surveyor *surveyor, const Constant *constant) {
    const OpcodeInfo *info = &opcode_table[constant->opcode];
    Inst view = expression_as_inst(surveyor->module, constant);
    note_construct(surveyor, (Versions){info->versions.from, info->constant_until}, "'", info->name,
                   "' as a constant expression", "compute it with an instruction");
    survey_flags(surveyor, &view);
    note_form_if(surveyor,
                 constant->opcode == OP_getelementptr && type_of(surveyor->module, constant->source_type)->has_scalable,
                 SYNTAX_scalable_constant_gep);
    note_form_if(surveyor, constant->inrange_operand, SYNTAX_inrange_index);
    note_form_if(surveyor, constant->opcode == OP_getelementptr && constant->inrange, SYNTAX_inrange_bounds);
}

static void survey_constant(Surveyor *surveyor, Constant *constant) {
    const Module *module = surveyor->module;
    surveyor->place = constant->place;
    if (constant->operands) // each has an error of its own
        surveyor->entity = constant->place;
    note_keyword(surveyor, (Versions){late_constants[constant->kind].from, NOW}, late_constants[constant->kind].name,
                 false);
    if (constant->kind == CONSTANT_EXPRESSION)
        survey_expression(surveyor, constant);
    if (constant->kind == CONSTANT_ASM && (constant->operation >> (WORD_unwind - WORD_sideeffect) & 1))
        note_word(surveyor, WORD_unwind);
    note_form_if(surveyor,
                 constant->kind == CONSTANT_FLOAT && is_new_float_spelling(symbol_text(module, constant->text)),
                 SYNTAX_new_float_spelling);
    note_form_if(surveyor, constant->kind == CONSTANT_PTRAUTH && list_of(module, constant->operands).count > 4,
                 SYNTAX_ptrauth_fifth_operand);
    visit_constant(&surveyor->visitor, constant);
    survey_queued_types(surveyor);
}

static bool lacks_field(const Module *module, const Node *node, NodeKind kind, Symbol key) {
    List keys = list_of(module, node->keys);
    for (uint32_t i = 0; node->kind == kind && i < keys.count; i++)
        if (keys.items[i] == key)
            return false;
    return node->kind == kind;
}

static void survey_node(Surveyor *surveyor, const Node *node) {
    const Module *module = surveyor->module;
    surveyor->place = surveyor->entity = node->place;
    if (node->kind >= NODE_FIRST_NAMED)
        note_keyword(surveyor, node_kind_table[node->kind].versions, node_kind_table[node->kind].name, false);
    List keys = list_of(module, node->keys);
    for (uint32_t i = 0; i < keys.count; i++) {
        const FieldInfo *field = field_info((NodeKind)node->kind, keys.items[i]);
        note_form_if(surveyor, field->holds == HOLDS_SIZE && value_tag(node->operands[i]) < VALUE_NUMBER,
                     SYNTAX_computed_size);
        if (field->bit && !is_harmless(surveyor, field->versions)) // a known key is kept with its NUL
            note_construct(surveyor, field->versions, "the field '", symbol_text(module, keys.items[i]).data, "'",
                           "leave it out");
    }
    note_form_if(surveyor, lacks_field(module, node, NODE_DISubprogram, SYMBOL_type), SYNTAX_untyped_subprogram);
    note_form_if(surveyor, lacks_field(module, node, NODE_DISubrange, SYMBOL_count), SYNTAX_uncounted_subrange);
    note_form_if(surveyor, lacks_field(module, node, NODE_DIGlobalVariable, SYMBOL_name), SYNTAX_unnamed_debug_global);
    survey_literals(surveyor, (List){node->operands, node->operand_count});
    survey_operands(surveyor, (List){node->operands, node->operand_count});
}

static void survey_module_lists(Surveyor *surveyor) {
    const Module *module = surveyor->module;
    surveyor->place = NO_PLACE;
    for (uint32_t i = 0; i < module->comdats.count; i++)
        note_word(surveyor, module->comdats.items[i].kind);
    for (uint32_t i = 0; i < module->asms.count; i++)
        note_form_if(surveyor,
                     module->asms.items[i].properties || list_of(module, module->asms.items[i].strings).count > 1,
                     SYNTAX_module_asm_properties);
}

// Unless it takes all, the survey comes to a constant, a node with no number or an undeclared global by its first use.
static Value survey_used_value(void *data, Value value) {
    Surveyor *surveyor = data;
    const Module *module = surveyor->module;
    bool *is_seen = surveyor->is_seen_value[value_tag(value)];
    if (!is_seen || is_seen[value_index(value)])
        return value;
    is_seen[value_index(value)] = true;
    Place place = surveyor->place, entity = surveyor->entity;
    if (value_tag(value) == VALUE_CONSTANT)
        survey_constant(surveyor, constant_of(module, value));
    else if (value_tag(value) == VALUE_NODE && !node_of(module, value)->is_numbered)
        survey_node(surveyor, node_of(module, value));
    else if (value_tag(value) == VALUE_GLOBAL && global_of(module, value)->is_undeclared)
        survey_global(surveyor, global_of(module, value));
    surveyor->place = place;
    surveyor->entity = entity;
    return value;
}

static void survey_all_values(Surveyor *surveyor) {
    const Module *module = surveyor->module;
    for (uint32_t index = 1; index < module->globals.count; index++)
        if (pool_at(&module->globals, index)->kind)
            survey_global(surveyor, pool_at(&module->globals, index));
    for (uint32_t i = 0; i < module->groups.count; i++)
        survey_group(surveyor, &module->groups.items[i]);
    for (uint32_t index = 1; index < module->constants.count; index++)
        survey_constant(surveyor, pool_at(&module->constants, index));
    for (uint32_t index = 1; index < module->nodes.count; index++)
        survey_node(surveyor, node_in_walk(module, index));
}

static void survey_used_values(Surveyor *surveyor) {
    const Module *module = surveyor->module;
    Context *context = module->context;
    bool **is_seen = surveyor->is_seen_value;
    is_seen[VALUE_CONSTANT] = context_allocate(context, module->constants.count, sizeof(bool));
    is_seen[VALUE_GLOBAL] = context_allocate(context, module->globals.count, sizeof(bool));
    is_seen[VALUE_NODE] = context_allocate(context, module->nodes.count, sizeof(bool));
    surveyor->visitor.value = survey_used_value;
    for (uint32_t i = 0; i < module->node_order.count; i++)
        is_seen[VALUE_NODE][value_index(module->node_order.items[i])] = true;
    FOR_EACH_GLOBAL(value, module)
        survey_global(surveyor, global_of(module, value));
    for (uint32_t i = 0; i < module->node_order.count; i++)
        if (node_of(module, module->node_order.items[i])->kind)
            survey_node(surveyor, node_in_walk(module, value_index(module->node_order.items[i])));
    for (uint32_t i = 0; i < module->named_metadata.count; i++)
        survey_operands(surveyor, list_of(module, module->named_metadata.items[i].nodes));
    for (size_t tag = 0; tag <= VALUE_NODE; tag++)
        context_free(context, is_seen[tag]);
}

static void start_surveyor(Surveyor *surveyor, const Module *module, bool takes_all) {
    Construct none = {ALL_VERSIONS, NO_PLACE, NULL, ""};
    *surveyor = (Surveyor){module, takes_all, {.from = none, .until = none}, ALL_VERSIONS, .place = NO_PLACE};
    surveyor->visitor = (Visitor){module, .data = surveyor, .type = survey_type, .attribute = survey_attribute};
    surveyor->harmless_lists = context_allocate(module->context, module->lists.count, sizeof(uint8_t));
    surveyor->is_seen_attribute = context_allocate(module->context, module->attributes.count, sizeof(bool));
    surveyor->type_states = context_allocate(module->context, module->types.count, sizeof *surveyor->type_states);
}

static DialectSurvey finish_surveyor(Surveyor *surveyor) {
    Context *context = surveyor->module->context;
    context_free(context, surveyor->harmless_lists);
    context_free(context, surveyor->is_seen_attribute);
    context_free(context, surveyor->type_states);
    vector_free(context, &surveyor->queued_types);
    map_free(context, &surveyor->listed);
    return surveyor->found;
}

static DialectSurvey survey_module(const Module *module, bool takes_all) {
    Surveyor surveyor;
    start_surveyor(&surveyor, module, takes_all);
    for (uint32_t i = 0; i < module->named_types.count; i++) {
        survey_type(&surveyor, module->named_types.items[i]);
        survey_queued_types(&surveyor);
    }
    (takes_all ? survey_all_values : survey_used_values)(&surveyor);
    survey_queued_types(&surveyor);
    survey_module_lists(&surveyor);
    return finish_surveyor(&surveyor);
}

DialectSurvey survey_dialect(const Module *module) {
    return survey_module(module, false);
}

DialectSurvey survey_parsed_dialect(const Module *module) {
    return survey_module(module, true);
}
