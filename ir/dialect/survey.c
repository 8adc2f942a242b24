// Finds the versions that read a module, by looking up each construct that its text would hold.
#include "ir/dialect/dialect.h"
#include "ir/metadata_fields.h"
#include "ir/reach.h"

static const struct {
    char name[52];
    Versions versions;
} syntax_forms[SYNTAX_COUNT] = {
#define FORM(id, name, from, until) {NAME_IN_PLACE(name), {from, until}},
#define LATE_FLAGS(opcode, flags, from)
#define LATE_CONSTANT(kind, name, from)
#include "ir/dialect/forms.def"
};

static const struct {
    Opcode opcode;
    Version from;
    uint32_t flags;
} late_flags[] = {
#define FORM(id, name, from, until)
#define LATE_FLAGS(opcode, flags, from) {OP_##opcode, from, flags},
#define LATE_CONSTANT(kind, name, from)
#include "ir/dialect/forms.def"
};

static const struct {
    char name[22];
    Version from;
} late_constants[CONSTANT_ASM + 1] = {
#define FORM(id, name, from, until)
#define LATE_FLAGS(opcode, flags, from)
#define LATE_CONSTANT(kind, name, from) [CONSTANT_##kind] = {NAME_IN_PLACE(name), from},
#include "ir/dialect/forms.def"
};

Versions form_versions(SyntaxForm form) {
    return syntax_forms[form].versions;
}

typedef struct {
    const Module *module;
    DialectSurvey found;
    Place place;     // of the record that is being looked at
    Visitor visitor; // for its types and attributes, which have no useful place of their own
    bool *is_seen_attribute;
} Surveyor;

// The construct is called `before` and `name` and `after`, which are joined only if it sets a limit.
static inline void note_construct(Surveyor *surveyor, Versions versions, const char *before, const char *name,
                                  const char *after) {
    bool sets_from = versions.from > surveyor->found.from.version;
    bool sets_until = versions.until < surveyor->found.until.version;
    if (!sets_from && !sets_until)
        return;
    const char *construct = arena_format(surveyor->module->context, "%s%s%s", before, name, after);
    if (sets_from)
        surveyor->found.from = (DialectLimit){versions.from, construct, surveyor->place};
    if (sets_until)
        surveyor->found.until = (DialectLimit){versions.until, construct, surveyor->place};
}

static void note_keyword(Surveyor *surveyor, Versions versions, const char *keyword) {
    note_construct(surveyor, versions, "'", keyword, "'");
}

static void note_word(Surveyor *surveyor, Word word) {
    note_keyword(surveyor, word_table[word].versions, word_table[word].name);
}

static void note_form_if(Surveyor *surveyor, bool is_used, SyntaxForm form) {
    if (is_used)
        note_construct(surveyor, syntax_forms[form].versions, "", syntax_forms[form].name, "");
}

static void survey_literals(Surveyor *surveyor, List literals) {
    for (uint32_t i = 0; i < literals.count; i++) {
        const TermInfo *term = &term_table[value_as_term(literals.items[i])];
        note_keyword(surveyor, term->versions, term->name);
        if (value_tag(literals.items[i]) == VALUE_FLAGS)
            survey_literals(surveyor, list_of(surveyor->module, value_index(literals.items[i])));
    }
}

static TypeId survey_type(void *data, TypeId type) {
    Surveyor *surveyor = data;
    const Type *record = type_of(surveyor->module, type);
    const TypeKindInfo *info = &type_kind_table[record->kind];
    if (*info->keyword)
        note_keyword(surveyor, info->versions, info->keyword);
    else
        note_construct(surveyor, info->versions, "a ", record->kind == TYPE_BYTE ? "byte" : "target", " type");
    note_form_if(surveyor, record->kind == TYPE_POINTER && !record->element, SYNTAX_opaque_pointer);
    note_form_if(surveyor, record->is_scalable, SYNTAX_scalable_vector);
    return type;
}

static AttributeId survey_attribute(void *data, AttributeId id) {
    Surveyor *surveyor = data;
    const Module *module = surveyor->module;
    const Attribute *attribute = attribute_of(module, id);
    AttributeKind kind = (AttributeKind)attribute->kind;
    if (surveyor->is_seen_attribute[id])
        return id;
    surveyor->is_seen_attribute[id] = true;
    List members = list_of(module, kind == ATTRIBUTE_GROUP ? attribute_group_contents(module, attribute->number) : 0);
    for (uint32_t i = 0; i < members.count; i++)
        survey_attribute(surveyor, members.items[i]);
    if (kind >= ATTRIBUTE_STRING)
        return id;
    note_keyword(surveyor, attribute_table[kind].versions, attribute_table[kind].name);
    survey_literals(surveyor, list_of(module, attribute->arguments));
    note_form_if(surveyor, kind == ATTRIBUTE_byval,
                 attribute->type ? SYNTAX_typed_byval : SYNTAX_untyped_byval_or_sret);
    note_form_if(surveyor, kind == ATTRIBUTE_sret, attribute->type ? SYNTAX_typed_sret : SYNTAX_untyped_byval_or_sret);
    note_form_if(surveyor, kind == ATTRIBUTE_dead_on_return && attribute->arguments, SYNTAX_sized_dead_on_return);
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
    for (unsigned word = 0; (inst->flags & KNOWN_FLAGS) >> word; word++)
        if (inst->flags >> word & 1)
            note_word(surveyor, (Word)word);
    for (size_t i = 0; i < COUNT_OF(late_flags); i++)
        if (late_flags[i].opcode == inst->opcode && (late_flags[i].flags & inst->flags))
            note_construct(surveyor, (Versions){late_flags[i].from, NOW}, "this flag on '",
                           opcode_table[inst->opcode].name, "'");
}

static void survey_inst(Surveyor *surveyor, Inst *inst) {
    surveyor->place = inst->place;
    note_keyword(surveyor, opcode_table[inst->opcode].versions, opcode_table[inst->opcode].name);
    if (inst->flags)
        survey_flags(surveyor, inst);
    if (inst->opcode == OP_atomicrmw)
        note_word(surveyor, inst->operation);
    if (inst_is(inst, IS_CALL)) {
        const Signature *signature = &call_site_of(surveyor->module, inst)->signature;
        survey_signature(surveyor, signature);
        note_form_if(surveyor, attributes_find(surveyor->module, signature->result, ATTRIBUTE_elementtype),
                     SYNTAX_result_elementtype);
    }
    note_form_if(surveyor, inst->opcode == OP_phi && !phi_count(inst), SYNTAX_empty_phi);
    note_form_if(surveyor, inst_is(inst, IS_ATOMIC) && inst->alignment, SYNTAX_aligned_atomic);
    if (inst_is_atomic(inst) && inst->opcode != OP_fence)
        note_form_if(surveyor, type_is_vector(surveyor->module, access_type(surveyor->module, inst)),
                     inst->opcode == OP_atomicrmw ? SYNTAX_vector_atomicrmw : SYNTAX_atomic_vector_access);
    visit_inst(&surveyor->visitor, inst);
}

static void survey_global(Surveyor *surveyor, Global *global) {
    surveyor->place = global->place;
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
    FOR_EACH_INST(value, surveyor->module, global->body) {
        survey_inst(surveyor, inst_of(surveyor->module, value));
    }
}

// f0x3F800000, 0x1.8p3, +inf and -qnan. An inexact decimal is new too, but is not looked for.
static bool is_new_float_spelling(Text text) {
    size_t sign = text.data[0] == '+' || text.data[0] == '-';
    Text digits = {text.data + sign, text.size - sign};
    return digits.data[0] > '9' || (text_starts_with(digits, "0x") && memchr(digits.data, '.', digits.size));
}

static void survey_expression(Surveyor *surveyor, const Constant *constant) {
    const OpcodeInfo *info = &opcode_table[constant->opcode];
    Inst view = expression_as_inst(surveyor->module, constant);
    note_construct(surveyor, (Versions){info->versions.from, info->constant_until}, "'", info->name,
                   "' as a constant expression");
    survey_flags(surveyor, &view);
    note_form_if(surveyor, constant->inrange_operand, SYNTAX_inrange_index);
    note_form_if(surveyor, constant->opcode == OP_getelementptr && constant->inrange, SYNTAX_inrange_bounds);
}

static void survey_constant(Surveyor *surveyor, Constant *constant) {
    const Module *module = surveyor->module;
    surveyor->place = constant->place;
    note_keyword(surveyor, (Versions){late_constants[constant->kind].from, NOW}, late_constants[constant->kind].name);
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
    surveyor->place = node->place;
    if (node->kind >= NODE_FIRST_NAMED)
        note_keyword(surveyor, node_kind_table[node->kind].versions, node_kind_table[node->kind].name);
    List keys = list_of(module, node->keys);
    for (uint32_t i = 0; i < keys.count; i++) {
        const FieldInfo *field = field_info((NodeKind)node->kind, keys.items[i]);
        if (field->bit) // a known key is kept with its NUL
            note_construct(surveyor, field->versions, "the field '", symbol_text(module, keys.items[i]).data, "'");
    }
    note_form_if(surveyor, lacks_field(module, node, NODE_DISubprogram, SYMBOL_type), SYNTAX_untyped_subprogram);
    note_form_if(surveyor, lacks_field(module, node, NODE_DISubrange, SYMBOL_count), SYNTAX_uncounted_subrange);
    note_form_if(surveyor, lacks_field(module, node, NODE_DIGlobalVariable, SYMBOL_name), SYNTAX_unnamed_debug_global);
    survey_literals(surveyor, (List){node->operands, node->operand_count});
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

static void survey_what_is_used(Surveyor *surveyor, const Reach *used) {
    const Module *module = surveyor->module;
    for (uint32_t index = 1; index < module->globals.count; index++)
        if (reach_has(used, make_value(VALUE_GLOBAL, index)))
            survey_global(surveyor, pool_at(&module->globals, index));
    for (uint32_t index = 1; index < module->constants.count; index++)
        if (reach_has(used, make_value(VALUE_CONSTANT, index)))
            survey_constant(surveyor, pool_at(&module->constants, index));
    for (uint32_t index = 1; index < module->nodes.count; index++)
        if (reach_has(used, make_value(VALUE_NODE, index)))
            survey_node(surveyor, pool_at(&module->nodes, index));
    for (TypeId type = TYPE_PTR + 1; type < module->types.count; type++) {
        surveyor->place = type_of(module, type)->place;
        if (used->types[type])
            visit_type(&surveyor->visitor, type_of(module, survey_type(surveyor, type)));
    }
    surveyor->place = NO_PLACE;
    for (TypeId type = 1; type <= TYPE_PTR; type++)
        if (used->types[type])
            survey_type(surveyor, type);
}

DialectSurvey survey_dialect(const Module *module) {
    Surveyor surveyor = {module, {{OLDEST_LLVM, NULL, NO_PLACE}, {NEWEST_LLVM, NULL, NO_PLACE}}, .place = NO_PLACE};
    surveyor.visitor = (Visitor){module, .data = &surveyor, .type = survey_type, .attribute = survey_attribute};
    surveyor.is_seen_attribute = context_allocate(module->context, module->attributes.count, sizeof(bool));
    Reach used;
    reach_start(&used, module);
    reach_whole_module(&used);
    survey_what_is_used(&surveyor, &used);
    survey_module_lists(&surveyor);
    reach_finish(&used);
    context_free(module->context, surveyor.is_seen_attribute);
    return surveyor.found;
}
