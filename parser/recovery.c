// Goes on after an error, when there is a log. The entity that has the error is dropped, and the parser starts again at
// the next line that begins one. What the dropped text would have defined gets a stand-in; see ir/damage.h.
#include "ir/damage.h"
#include "parser/actions.h"
#include "support/log.h"

static uint64_t excuse_key(char sigil, Name name) {
    return key_pair((uint32_t)sigil << 1 | name.is_numbered, name.number);
}

static void excuse(Parser *parser, char sigil, Name name) {
    map_set(parser->context, &parser->excused_names, excuse_key(sigil, name), true);
    parser->has_dropped_type |= sigil == '%';
}

bool is_excused(const Parser *parser, char sigil, Name name) {
    return map_get(&parser->excused_names, excuse_key(sigil, name));
}

bool begins_entity(Tokens line) {
    switch (line.items[0].kind) {
    case TOKEN_DEFINE:
    case TOKEN_DECLARE:
    case TOKEN_ATTRIBUTES:
    case TOKEN_SOURCE_FILENAME:
    case TOKEN_GLOBAL_DEF:
    case TOKEN_NODE_DEF:
    case TOKEN_NODE_NAME_DEF:
        return true;
    case TOKEN_COMDAT_NAME:
    case TOKEN_SUMMARY_ID:
        return line.items[1].kind == TOKEN_EQUALS;
    case TOKEN_LOCAL_DEF:
        return line.items[1].kind == TOKEN_TYPE;
    case TOKEN_MODULE:
        return line.items[1].kind == TOKEN_ASM;
    case TOKEN_TARGET:
        return line.items[1].kind == TOKEN_WORD;
    default:
        return false;
    }
}

// As `defne void @f` or `@g global`, at the left margin.
static bool may_begin_entity(Tokens line, Place start) {
    TokenKind kind = (TokenKind)line.items[0].kind;
    return line.items[0].place == start && (kind == TOKEN_WORD || kind == TOKEN_GLOBAL || kind == TOKEN_NODE_ID ||
                                            kind == TOKEN_LOCAL || kind == TOKEN_ERROR);
}

static int64_t count_open_braces(Tokens line) {
    int64_t count = 0;
    for (uint32_t i = 0; i < line.count; i++)
        count += (line.items[i].kind == TOKEN_LBRACE || line.items[i].kind == TOKEN_TUPLE_OPEN) -
                 (line.items[i].kind == TOKEN_RBRACE);
    return count;
}

static bool is_instruction_token(Token token) {
    return token.kind >= TOKEN_AGGREGATE && token.kind < TOKEN_ERROR;
}

// A line may have been meant to define its first name, however its keywords are spelled, unless it is an instruction.
static void excuse_line(Parser *parser, Tokens line) {
    for (uint32_t i = 0; i < line.count && !is_instruction_token(line.items[i]); i++) {
        Token token = line.items[i];
        bool is_first = !i || line.items[i - 1].kind == TOKEN_ERROR;
        if (token.kind == TOKEN_GLOBAL || token.kind == TOKEN_GLOBAL_DEF) {
            excuse(parser, '@', name_of(token));
            // The next number is not one that skips.
            if (token.code == CODE_NUMBERED && token.value == parser->next_global_number)
                parser->next_global_number++;
            return;
        }
        if (token.kind == TOKEN_NODE_DEF || (is_first && token.kind == TOKEN_NODE_ID))
            excuse(parser, '!', (Name){.number = token.value, .is_numbered = true});
        else if (token.kind == TOKEN_COMDAT_NAME && (is_first || line.items[i + 1].kind == TOKEN_EQUALS))
            excuse(parser, '$', name_of(token));
        else if ((token.kind == TOKEN_LOCAL_DEF || (is_first && token.kind == TOKEN_LOCAL)) &&
                 !is_instruction_token(line.items[i + 1]))
            excuse(parser, '%', name_of(token));
    }
}

// Gives the place at which to go on. The error may have been noticed only at the start of the next entity.
static Place skip_entity(Parser *parser, Place error) {
    Place start = parser->entity_start;
    int64_t open_braces = 0;
    for (Place line = start, end; line < parser->text_size; line = end) {
        end = next_line(parser, line);
        Tokens tokens = lex_again(parser, line, end);
        if (line > start && end > error && tokens.count &&
            (begins_entity(tokens) || (line > error && open_braces <= 0 && may_begin_entity(tokens, line))))
            return line;
        open_braces += count_open_braces(tokens);
        excuse_line(parser, tokens);
    }
    return (Place)parser->text_size;
}

void give_global_stand_in(Parser *parser, Value value) {
    Module *module = parser->module;
    Global *global = global_of(module, value);
    TypeId pointee = type_of(module, global->type)->element;
    *global = (Global){.kind = GLOBAL_VARIABLE,
                       .is_stand_in = true,
                       .intrinsic = global->intrinsic,
                       .name = global->name,
                       .number = global->number,
                       .type = global->type,
                       .value_type = pointee ? pointee : type_function(module, TYPE_VOID, NULL, 0, false),
                       .place = global->place};
    if (!global->type)
        global->type = type_pointer(module, global->value_type, 0);
    if (type_kind(module, global->value_type) == TYPE_FUNCTION) {
        global->kind = GLOBAL_FUNCTION;
        global->signature.type = global->value_type;
    }
    damage_value(module, value, DAMAGE_CONTENTS);
}

void give_node_stand_in(Parser *parser, Value value) {
    Module *module = parser->module;
    Node *node = node_of(module, value);
    if (!node->kind)
        node_give_number(module, value, node->number);
    *node = (Node){.kind = NODE_TUPLE, .is_numbered = true, .number = node->number, .place = node->place};
    damage_value(module, value, DAMAGE_CONTENTS);
}

// Undoes what the entity has defined so far. A function whose body has the error keeps its header.
static void drop_definitions(Parser *parser) {
    Module *module = parser->module;
    Value global = module->global_order.count ? module->global_order.items[module->global_order.count - 1] : 0;
    Value node = module->node_order.count ? module->node_order.items[module->node_order.count - 1] : 0;
    if (parser->function) {
        global_of(module, parser->function)->arguments = global_of(module, parser->function)->body = 0;
        damage_value(module, parser->function, DAMAGE_CONTENTS);
    } else if (global && global_of(module, global)->place >= parser->entity_start) {
        // finish_globals() does the rest, once its uses have given it a type.
        global_of(module, global)->is_stand_in = true;
        global_of(module, global)->type = 0;
    }
    if (node && node_of(module, node)->place >= parser->entity_start)
        give_node_stand_in(parser, node);
    // In `add %x, %y`, the first value was taken for a type.
    const Type *type = type_of(module, module->types.count - 1);
    if (parser->has_syntax_error && type->is_named && !type->is_defined && type->place >= parser->entity_start)
        excuse(parser, '%', name_of_struct(type));

    parser->items.count = parser->modifiers.count = parser->argument_sets.count = parser->bundles.count = 0;
    parser->parameter_names.count = parser->attachments.count = 0;
    parser->function = parser->undefined_locals = 0;
    parser->is_in_block = false;
    parser->bad_token = NULL;
}

void recover_from_error(Parser *parser) {
    Context *context = parser->context;
    const LogEntry *error = &context->log->entries.items[context->log->entries.count - 1];
    Place place = error->diagnostic.offset == NO_OFFSET ? 0 : error->diagnostic.offset;
    bool defines_type = parser->text[parser->entity_start] == '%';
    if (!parser->has_syntax_error && !parser->has_naming_error && !defines_type && place >= parser->entity_start)
        vector_push(context, &parser->doubtful_errors, error->number);
    stream_pause(&parser->stream);
    drop_definitions(parser);
    parser->has_syntax_error = parser->has_naming_error = false;
    parser->restart_place = parser->entity_start = skip_entity(parser, place);
    stream_restart(&parser->stream, parser->entity_start);
}

// An instruction or a constant spells its types, so an error that follows from a missing one has it on its line.
static bool names_damaged_type(Parser *parser, Place place) {
    Tokens line = lex_again(parser, line_start(parser, place, 0), next_line(parser, place));
    for (uint32_t i = 0; i < line.count; i++)
        if (line.items[i].kind == TOKEN_LOCAL &&
            type_is_damaged(parser->module, bound_type(parser, name_of(line.items[i]))))
            return true;
    return false;
}

void finish_recovery(Parser *parser) {
    Module *module = parser->module;
    if (parser->restart_place)
        module->use_list_orders.count = 0;
    if (!module_is_damaged(module))
        return;
    damage_spread(module);
    detach_damaged_nodes(module);
    // One error at least must stand.
    bool has_cause = parser->context->log->error_count > parser->doubtful_errors.count;
    for (uint32_t i = 0; has_cause && i < parser->doubtful_errors.count; i++) {
        LogEntry *error = &parser->context->log->entries.items[parser->doubtful_errors.items[i]];
        error->is_withdrawn = names_damaged_type(parser, error->diagnostic.offset);
    }
}
