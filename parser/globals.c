// Reads variables, aliases, ifuncs, comdats and the headers of functions.
#include "ir/damage.h"
#include "ir/target/layout.h"
#include "parser/actions.h"

// A global gets its record when it is first mentioned, so a forward reference needs no fix-up.
static Value mention_global(Parser *parser, Name name) {
    Module *module = parser->module;
    Value value = name.is_numbered ? number_table_get(&parser->global_numbers, name.number)
                                   : symbol_entry(module, name.symbol)->bindings[BINDING_GLOBAL];
    if (value)
        return value;
    value = make_value(VALUE_GLOBAL, pool_add(parser->context, &module->globals));
    Global *global = global_of(module, value);
    global->place = name.place;
    if (name.is_numbered) {
        global->number = name.number;
        number_table_set(parser, &parser->global_numbers, name.number, value);
    } else {
        global_rename(module, value, name.symbol);
    }
    return value;
}

// Until a global is defined, it has the type of its last use. Which of two uses is wrong shows only at the end.
static void settle_global_type(Parser *parser, Value value, TypeId type, Place place) {
    Global *global = global_of(parser->module, value);
    if (global->type && types_match(parser->module, type, global->type))
        return;
    if (global->type) {
        vector_push(parser->context, &parser->disputed_uses, (DisputedUse){value, global->type, global->place});
        global->place = global->kind ? global->place : place;
    }
    global->type = type;
}

Value refer_to_global(Parser *parser, TypeId type, Name name) {
    Module *module = parser->module;
    Value value = mention_global(parser, name);
    Global *global = global_of(module, value);
    if (type == global->type || !type)
        return value;
    if (!type_is_pointer(module, type))
        reject_at(parser, name, "'%s' is an address, and cannot have the type '%s'", value_string(module, value),
                  type_string(module, type));
    if (!global->kind || global->is_stand_in)
        settle_global_type(parser, value, type, name.place);
    if (!global->is_stand_in && !fits_spelled_type(parser, name.place, global->type, type))
        reject_at(parser, name, "'%s' has the type '%s', not '%s'", value_string(module, value),
                  type_string(module, global->type), type_string(module, type));
    return value;
}

// What is read from the modifiers around a definition.
typedef struct {
    Value value;
    Global *global;
    Place first_use;
    uint32_t address_space;
    bool is_external;
    bool has_aligning_attribute;
} Definition;

static Definition start_definition(Parser *parser, Name name, GlobalKind kind, TypeId value_type) {
    Module *module = parser->module;
    name = assign_number(parser, name, &parser->next_global_number, '@');
    Value value = mention_global(parser, name);
    Global *global = global_of(module, value);
    if (global->kind)
        reject_redefinition(parser, '@', name, "", global->place);
    Place first_use = global->place;
    global->place = name.place;
    global->kind = (uint8_t)kind;
    global->value_type = value_type;
    global->is_undeclared = false;
    parser->has_definitions = true;
    vector_push(parser->context, &module->global_order, value);
    return (Definition){.value = value,
                        .global = global,
                        .first_use = first_use,
                        .address_space = kind == GLOBAL_FUNCTION ? module->layout->program_address_space : 0};
}

static void finish_definition(Parser *parser, const Definition *definition) {
    Module *module = parser->module;
    Global *global = definition->global;
    TypeId type = type_pointer(module, global->value_type, definition->address_space);
    if (global->type && !fits_spelled_type(parser, definition->first_use, type, global->type))
        vector_push(parser->context, &parser->disputed_uses,
                    (DisputedUse){definition->value, global->type, definition->first_use});
    global->type = type;
    check_global_properties(module, global);
}

static Word *slot_for_word(Global *global, Word word) {
    if (word_is(word, IS_LINKAGE))
        return &global->linkage;
    if (word_is(word, IS_PREEMPTION))
        return &global->preemption;
    if (word_is(word, IS_VISIBILITY))
        return &global->visibility;
    if (word_is(word, IS_STORAGE))
        return &global->storage;
    if (word_is(word, IS_UNNAMED_ADDR))
        return &global->unnamed_addr;
    return word == WORD_thread_local && global->kind != GLOBAL_FUNCTION ? &global->thread_local : NULL;
}

// Reads a linkage, a visibility or another word that slot_for_word() knows. False for any other modifier.
static bool read_global_word(Parser *parser, Definition *definition, const Modifier *modifier) {
    Module *module = parser->module;
    Global *global = definition->global;
    Word word = modifier->kind == MODIFIER_WORD ? word_of(parser, modifier->token) : WORD_NONE;
    Word *slot = slot_for_word(global, word);
    if (!slot)
        return false;
    if (*slot || (slot == &global->linkage && definition->is_external))
        reject_at(parser, modifier->token, "'%s' cannot stand with '%s'", word_table[word].name,
                  word_table[*slot ? *slot : WORD_external].name);
    if (modifier->arguments || modifier->type) {
        List items = list_of(module, modifier->arguments);
        if (word != WORD_thread_local)
            reject_at(parser, modifier->token, "'%s' takes no argument", word_table[word].name);
        word = items.count == 1 && value_tag(items.items[0]) == VALUE_WORD
                   ? symbol_entry(module, value_index(items.items[0]))->classes[CLASS_WORD]
                   : WORD_NONE;
        if (!word_is(word, IS_TLS_MODEL))
            reject_at(parser, modifier->token, "the model must be 'localdynamic', 'initialexec' or 'localexec'");
    }
    definition->is_external |= word == WORD_external || word == WORD_extern_weak;
    if (word != WORD_external && word != WORD_default)
        *slot = word;
    return true;
}

static void read_comdat_use(Parser *parser, Global *global, const Modifier *modifier) {
    global->comdat = modifier->string ? modifier->string : global->name;
    if (!global->comdat)
        reject_at(parser, modifier->token, "an unnamed global must name its comdat");
    if (!side_get(&parser->comdat_definitions, global->comdat))
        map_set(parser->context, &parser->early_comdat_uses, global->comdat, modifier->token.place);
}

static void read_string_property(Parser *parser, Global *global, const Modifier *modifier) {
    Word word = word_of(parser, modifier->token);
    *(word == WORD_partition ? &global->partition
      : word == WORD_section ? &global->section
      : word == WORD_gc      ? &global->gc
                             : &global->code_model) = modifier->string;
    if (word == WORD_code_model &&
        !text_is_one_of(symbol_text(parser->module, global->code_model), "tiny small kernel medium large"))
        warn_unknown(parser, modifier->token.place, global->code_model, "code model");
}

// A word after a comma.
static void read_word_property(Parser *parser, Global *global, Token token) {
    Word word = word_of(parser, token);
    if (word_is(word, IS_SANITIZER)) {
        global->sanitizers |= (uint8_t)(1 << (word - WORD_no_sanitize_address));
        return;
    }
    if (word)
        reject_at(parser, token, "'%s' cannot stand here", word_table[word].name);
    warn_unknown(parser, token.place, token.value, "property");
    AttributeId unknown =
        attribute_intern(parser->module, &(Attribute){.kind = ATTRIBUTE_UNKNOWN, .name = token.value});
    global->unknown_suffix = list_append(parser->module, global->unknown_suffix, unknown);
}

// As in LLVM, an alignment among a function's attributes beats one that follows its section, partition or comdat.
static void read_alignment(Parser *parser, Definition *definition, Place place, uint64_t bytes) {
    Global *global = definition->global;
    Alignment alignment = checked_alignment(parser, place, bytes);
    bool is_attribute = global->kind == GLOBAL_FUNCTION && !global->section && !global->partition && !global->comdat;
    if (is_attribute || !definition->has_aligning_attribute)
        global->alignment = alignment;
    definition->has_aligning_attribute |= is_attribute;
}

// False if the modifier is an attribute.
static bool read_suffix_property(Parser *parser, Definition *definition, const Modifier *modifier) {
    Global *global = definition->global;
    Token token = modifier->token;
    Word word = modifier->kind == MODIFIER_WORD || modifier->kind == MODIFIER_FUNCTION_DATA ? word_of(parser, token)
                                                                                            : WORD_NONE;
    switch (modifier->kind) {
    case MODIFIER_PROPERTY:
        read_string_property(parser, global, modifier);
        return true;
    case MODIFIER_COMDAT:
        read_comdat_use(parser, global, modifier);
        return true;
    case MODIFIER_COMMA_WORD:
        read_word_property(parser, global, token);
        return true;
    case MODIFIER_ADDRESS_SPACE:
        definition->address_space = address_space_of(parser, token);
        return true;
    case MODIFIER_ALIGNMENT:
    case MODIFIER_COMMA_ALIGNMENT:
        // With no comma before it, `align` is only an attribute of a variable.
        if (modifier->kind == MODIFIER_ALIGNMENT && global->kind != GLOBAL_FUNCTION)
            return false;
        read_alignment(parser, definition, token.place, unsigned_of(parser, token, UINT64_MAX, "an alignment"));
        return true;
    case MODIFIER_FUNCTION_DATA:
        *(word == WORD_prefix     ? &global->prefix
          : word == WORD_prologue ? &global->prologue
                                  : &global->personality) = modifier->data;
        return true;
    case MODIFIER_ATTACHMENT:
        vector_push(parser->context, &parser->attachments, modifier->attachment.kind);
        vector_push(parser->context, &parser->attachments, modifier->attachment.node);
        return true;
    default:
        if (global->kind != GLOBAL_FUNCTION)
            return false;
        if (modifier->kind == MODIFIER_WORD &&
            symbol_entry(parser->module, token.value)->classes[CLASS_ATTRIBUTE] == ATTRIBUTE_align) {
            read_alignment(parser, definition, token.place, sole_number(parser, modifier));
            return true;
        }
        if (word == WORD_prefalign)
            global->preferred_alignment = checked_alignment(parser, token.place, sole_number(parser, modifier));
        return word == WORD_prefalign ||
               (word_is(word, IS_UNNAMED_ADDR) && read_global_word(parser, definition, modifier));
    }
}

static void read_suffix(Parser *parser, Definition *definition, ModifierMark suffix) {
    Global *global = definition->global;
    ItemMark attributes = mark_items(parser);
    for (uint32_t i = suffix.index; i < parser->modifiers.count; i++) {
        const Modifier *modifier = &parser->modifiers.items[i];
        if (!read_suffix_property(parser, definition, modifier))
            push_item(parser, attribute_from(parser, modifier, ON_FUNCTION));
    }
    parser->modifiers.count = suffix.index;
    global->signature.function = take_items(parser, attributes);
    global->attachments = list_intern(parser->module, parser->attachments.items, parser->attachments.count);
    parser->attachments.count = 0;
}

// Of a variable, an alias or an ifunc.
static void read_data_prefix(Parser *parser, Definition *definition, ModifierMark prefix) {
    Global *global = definition->global;
    note_modifier_order(parser, prefix, BEFORE_VARIABLE);
    for (uint32_t i = prefix.index; i < parser->modifiers.count; i++) {
        const Modifier *modifier = &parser->modifiers.items[i];
        Token token = modifier->token;
        if (read_global_word(parser, definition, modifier))
            continue;
        if (modifier->kind == MODIFIER_ADDRESS_SPACE && global->kind == GLOBAL_VARIABLE)
            definition->address_space = address_space_of(parser, token);
        else if (modifier->kind == MODIFIER_WORD && word_of(parser, token) == WORD_externally_initialized)
            global->is_externally_initialized = true;
        else if (modifier->kind != MODIFIER_WORD || word_of(parser, token) ||
                 symbol_entry(parser->module, token.value)->classes[CLASS_ATTRIBUTE])
            reject_at(parser, token, "expected a linkage, a visibility, 'global', 'constant', 'alias' or 'ifunc'");
        else
            global->unknown_prefix =
                list_append(parser->module, global->unknown_prefix, attribute_from(parser, modifier, ON_FUNCTION));
    }
    parser->modifiers.count = prefix.index;
}

void define_variable(Parser *parser, Name name, ModifierMark prefix, Token keyword, ParsedType type,
                     Literal initializer, ModifierMark suffix) {
    check_type_role(parser->module, type.id, ROLE_VARIABLE, type.place);
    Definition definition = start_definition(parser, name, GLOBAL_VARIABLE, type.id);
    definition.global->is_constant = keyword.code;
    read_suffix(parser, &definition, suffix);
    read_data_prefix(parser, &definition, prefix);
    finish_definition(parser, &definition);
    bool has_initializer = initializer.kind != LITERAL_ABSENT;
    if (definition.is_external && has_initializer)
        reject_at(parser, initializer, "an external variable cannot have an initialiser");
    if (!definition.is_external && !has_initializer)
        reject_at(parser, name, "this variable needs an initialiser, or the word 'external'");
    if (has_initializer)
        definition.global->initializer = resolve_literal(parser, type.id, initializer);
}

void define_alias(Parser *parser, Name name, ModifierMark prefix, Token keyword, TypeId type, ParsedValue aliasee,
                  ModifierMark suffix) {
    Module *module = parser->module;
    TypeId pointer = value_type(module, aliasee.value);
    Definition definition = start_definition(parser, name, (GlobalKind)keyword.code, type);
    Global *global = definition.global;
    global->initializer = aliasee.value;
    definition.address_space = type_is_pointer(module, pointer) ? type_address_space(module, pointer) : 0;
    read_suffix(parser, &definition, suffix);
    read_data_prefix(parser, &definition, prefix);
    finish_definition(parser, &definition);
}

ItemMark read_parameter(Parser *parser, ParsedType type, ModifierMark attributes, Name name) {
    AttributeSet set = take_attributes(parser, attributes, ON_PARAMETER);
    vector_push(parser->context, &parser->argument_sets, set);
    vector_push(parser->context, &parser->parameter_names, name);
    return push_parameter_type(parser, type);
}

// The lexer joins `i32 %x` and `i32 4` wherever they stand.
ItemMark read_joined_parameter(Parser *parser, Token operand) {
    if (operand.operand_kind != TOKEN_LOCAL)
        reject_at(parser, operand, "expected the parameter's name");
    return read_parameter(parser, type_part(parser, operand), mark_modifiers(parser), name_of(operand));
}

Value define_function(Parser *parser, ModifierMark prefix, ParsedType result, Name name, ParsedParameters parameters,
                      ModifierMark suffix) {
    TypeId type = function_type(parser, result, parameters).id;
    Definition definition = start_definition(parser, name, GLOBAL_FUNCTION, type);
    Signature *signature = &definition.global->signature;
    signature->type = type;
    signature_set_parameters(parser->module, signature, parser->argument_sets.items, parser->argument_sets.count);
    parser->argument_sets.count = 0;
    note_modifier_order(parser, suffix, AFTER_PARAMETERS);
    read_suffix(parser, &definition, suffix);
    note_modifier_order(parser, prefix, BEFORE_FUNCTION);
    ItemMark attributes = mark_items(parser);
    for (uint32_t i = prefix.index; i < parser->modifiers.count; i++) {
        const Modifier *modifier = &parser->modifiers.items[i];
        if (!read_global_word(parser, &definition, modifier) && !read_convention(parser, modifier, signature))
            push_item(parser, attribute_from(parser, modifier, ON_RESULT));
    }
    parser->modifiers.count = prefix.index;
    signature->result = take_items(parser, attributes);
    finish_definition(parser, &definition);
    return definition.value;
}

void finish_declaration(Parser *parser, Value function, ItemMark attachments) {
    global_of(parser->module, function)->attachments = take_items(parser, attachments);
    uint64_t next_number = 0;
    for (uint32_t i = 0; i < parser->parameter_names.count; i++)
        assign_number(parser, parser->parameter_names.items[i], &next_number, '%');
    parser->parameter_names.count = 0;
}

void define_comdat(Parser *parser, Name name, Token kind) {
    check_comdat_kind(parser->module, word_of(parser, kind), kind.place);
    if (side_get(&parser->comdat_definitions, name.symbol))
        reject_redefinition(parser, '$', name, "the comdat ", side_get(&parser->comdat_definitions, name.symbol) - 1);
    side_set(parser->context, &parser->comdat_definitions, name.symbol, name.place + 1);
    vector_push(parser->context, &parser->module->comdats, (Comdat){name.symbol, word_of(parser, kind)});
}

static void judge_disputed_use(Module *module, DisputedUse use) {
    const Global *global = global_of(module, use.global);
    if (!global->is_stand_in && !types_match(module, use.type, global->type)) {
        module_note(module, global->place, "it is defined here");
        module_error(module, use.place, "'%s' is used as '%s', but its definition gives it the type '%s'",
                     value_string(module, use.global), type_string(module, use.type),
                     type_string(module, global->type));
    }
    if (module->damage)
        damage_value(module, use.global, DAMAGE_TYPE);
}

static void define_missing_comdat(Parser *parser, Symbol comdat) {
    report_undefined(parser, '$', (Name){.symbol = comdat, .place = map_get(&parser->early_comdat_uses, comdat)});
    side_set(parser->context, &parser->comdat_definitions, comdat, NO_PLACE);
    vector_push(parser->context, &parser->module->comdats, (Comdat){comdat, WORD_any});
}

void finish_globals(Parser *parser) {
    Module *module = parser->module;
    for (uint32_t index = 1; index < module->globals.count; index++) {
        Global *global = pool_at(&module->globals, index);
        Name name = {.number = global->name ? global->name : global->number,
                     .place = global->place,
                     .is_numbered = !global->name};
        if (global->is_undeclared && !is_excused(parser, '@', name))
            global->kind = GLOBAL_FUNCTION;
        if (!global->kind)
            report_undefined(parser, '@', name);
        if (!global->kind || global->is_stand_in)
            give_global_stand_in(parser, make_value(VALUE_GLOBAL, index));
        if (global->comdat && !side_get(&parser->comdat_definitions, global->comdat))
            define_missing_comdat(parser, global->comdat);
    }
    for (uint32_t i = 0; i < parser->disputed_uses.count; i++)
        judge_disputed_use(module, parser->disputed_uses.items[i]);
}
