// Binds the names and numbers inside a function, and strings its instructions together.
#include "ir/damage.h"
#include "parser/actions.h"

static inline Value bound_local(const Parser *parser, Name name) {
    Value value = name.is_numbered ? number_table_get(&parser->local_numbers, name.number)
                                   : symbol_entry(parser->module, name.symbol)->bindings[BINDING_LOCAL];
    return value_index(value) >= parser->first_local ? value : 0;
}

Value find_local(const Parser *parser, Name name) {
    return bound_local(parser, name);
}

// A value gets its record when it is first mentioned, so a forward reference needs no fix-up.
static inline Value bind_new_local(Parser *parser, Name name) {
    Module *module = parser->module;
    Value value = make_value(VALUE_LOCAL, pool_add(parser->context, &module->insts));
    if (name.is_numbered)
        number_table_set(parser, &parser->local_numbers, name.number, value);
    else
        symbol_entry(module, name.symbol)->bindings[BINDING_LOCAL] = value;
    return value;
}

static void give_name(Inst *inst, Name name) {
    inst->name = name.is_numbered ? 0 : name.symbol;
    inst->number = name.is_numbered ? name.number : 0;
}

static _Noreturn void reject_local_type(Parser *parser, Place place, Name name, const Inst *definition, TypeId used) {
    Module *module = parser->module;
    const Type *pointee = type_of(module, type_of(module, definition->type)->element);
    if (inst_is(definition, IS_CALL) && pointee->kind == TYPE_FUNCTION && pointee->element == used)
        reject_old_syntax(parser, definition->place, "3.7", "a call names the function's type, not a pointer to it");
    module_note(module, definition->place, "it is %s here", definition->opcode ? "defined" : "first used");
    module_fail(module, place, "'%s' has the type '%s', not '%s'", spell_name(parser, '%', name),
                type_string(module, definition->type), type_string(module, used));
}

Value refer_to_local(Parser *parser, TypeId type, Name name) {
    Module *module = parser->module;
    if (!parser->function)
        reject_at(parser, name, "'%s' cannot be used outside a function's body", spell_name(parser, '%', name));
    Value value = bound_local(parser, name);
    if (value) {
        if (!fits_spelled_type(parser, name.place, inst_of(module, value)->type, type))
            reject_local_type(parser, name.place, name, inst_of(module, value), type);
        return value;
    }
    value = bind_new_local(parser, name);
    Inst *inst = inst_of(module, value);
    inst->type = type;
    inst->place = name.place;
    give_name(inst, name);
    parser->undefined_locals++;
    return value;
}

// Code after a terminator is the usual cause of a block that the author does not know of.
static void note_current_block(const Parser *parser) {
    Value at = parser->last;
    while (at && inst_of(parser->module, at)->opcode != OP_block)
        at = inst_of(parser->module, at)->previous;
    if (at)
        note_unlabelled_block(parser->module, at);
}

static Value define_local(Parser *parser, Name name, const Inst *contents) {
    Module *module = parser->module;
    if (name.is_numbered && name.number == parser->next_local_number) {
        parser->next_local_number++;
    } else {
        if (name.is_numbered && name.number < parser->next_local_number)
            note_current_block(parser);
        name = assign_number(parser, name, &parser->next_local_number, '%');
    }
    Value value = bound_local(parser, name);
    if (value) {
        const Inst *mentioned = inst_of(module, value);
        if (mentioned->opcode)
            reject_redefinition(parser, '%', name, "", mentioned->place);
        if (!fits_spelled_type(parser, mentioned->place, contents->type, mentioned->type))
            reject_local_type(parser, mentioned->place, name, contents, mentioned->type);
        parser->undefined_locals--;
    } else {
        value = bind_new_local(parser, name);
    }
    Inst *inst = inst_of(module, value);
    *inst = *contents;
    give_name(inst, name);
    return value;
}

// Links a value in after parser->last, or makes it the head of `list` if it is the first.
static inline void append_local(Parser *parser, Value *list, Value value) {
    inst_of(parser->module, value)->previous = parser->last;
    prefetch_ahead(inst_of(parser->module, value));
    prefetch_ahead(parser->context->arena);
    *(parser->last ? &inst_of(parser->module, parser->last)->next : list) = value;
    parser->last = value;
}

void start_function(Parser *parser, Value function, ItemMark attachments) {
    Module *module = parser->module;
    Global *global = global_of(module, function);
    global->attachments = take_items(parser, attachments);
    parser->function = function;
    parser->first_local = module->insts.count;
    parser->next_local_number = 0;
    parser->last = 0;
    List types = type_members(module, global->value_type);
    for (uint32_t i = 0; i < types.count; i++) {
        Name name = parser->parameter_names.items[i];
        if (name.is_numbered)
            note_spelling(parser, SYNTAX_numbered_parameter);
        append_local(
            parser, &global->arguments,
            define_local(parser, name, &(Inst){.opcode = OP_argument, .type = types.items[i], .place = name.place}));
    }
    parser->parameter_names.count = 0;
    parser->last = 0;
}

void start_block(Parser *parser, Name label) {
    const Module *module = parser->module;
    if (module->use_list_orders.count &&
        module->use_list_orders.items[module->use_list_orders.count - 1].function == parser->function)
        reject_at(parser, label, "'uselistorder' must come after the function's last block");
    if (parser->is_in_block) {
        note_current_block(parser);
        reject_at(parser, label, "the block before this label does not end in a terminator, such as 'br' or 'ret'");
    }
    if (label.is_numbered && !module->dialect.spelled_from)
        note_spelling(parser, SYNTAX_numbered_label);
    Value block = define_local(parser, label, &(Inst){.opcode = OP_block, .type = TYPE_LABEL, .place = label.place});
    append_local(parser, &global_of(parser->module, parser->function)->body, block);
    parser->is_in_block = true;
}

void add_instruction(Parser *parser, Name name) {
    Module *module = parser->module;
    Inst *inst = &parser->inst;
    if (!parser->is_in_block)
        start_block(parser, (Name){.place = inst->place});
    inst->operand_count = parser->items.count;
    inst->operands = arena_allocate(parser->context, inst->operand_count * sizeof(Value));
    for (uint32_t i = 0; i < inst->operand_count; i++)
        inst->operands[i] = parser->items.items[i];
    parser->items.count = 0;
    parser->argument_sets.count = 0;
    if (parser->attachments.count) {
        inst->attachments = list_intern(module, parser->attachments.items, parser->attachments.count);
        parser->attachments.count = 0;
    }
    Value value;
    if (inst->type != TYPE_VOID) {
        value = define_local(parser, name.place != NO_PLACE ? name : (Name){.place = inst->place}, inst);
    } else {
        if (name.place != NO_PLACE)
            reject_at(parser, name, "this '%s' gives no value, so it cannot have a name",
                      opcode_table[inst->opcode].name);
        value = make_value(VALUE_LOCAL, pool_add(parser->context, &module->insts));
        *inst_of(module, value) = *inst;
    }
    append_local(parser, &global_of(module, parser->function)->body, value);
    parser->is_in_block = !inst_is(inst, IS_TERMINATOR);
}

void finish_function(Parser *parser, Token end) {
    Module *module = parser->module;
    if (!parser->last)
        reject_at(parser, end, "a function's body needs at least one block");
    if (parser->is_in_block) {
        note_current_block(parser);
        reject_at(parser, end, "the last block does not end in a terminator, such as 'br' or 'ret'");
    }
    for (uint32_t index = parser->first_local; parser->undefined_locals; index++) {
        const Inst *inst = pool_at(&module->insts, index);
        if (!inst->opcode)
            reject_undefined_local(parser, make_value(VALUE_LOCAL, index));
    }
    parser->function = 0;
}

// Tells a label's name from its number, and both from those in other functions.
static uint64_t block_key(Value function, bool is_numbered, uint32_t name) {
    return key_pair(function | (uint32_t)is_numbered << 3, name);
}

// Gives an index into parser->block_references.
uint32_t refer_to_block(Parser *parser, Name function, Name label) {
    Value global = refer_to_global(parser, 0, function);
    if (label.is_numbered && global_of(parser->module, global)->body && global != parser->function)
        note_text_form(parser, SYNTAX_late_block_address, label.place);
    uint64_t key = block_key(global, label.is_numbered, label.is_numbered ? label.number : label.symbol);
    if (!map_get(&parser->block_reference_by_name, key)) {
        vector_push(parser->context, &parser->block_references, (BlockReference){global, label, 0});
        map_set(parser->context, &parser->block_reference_by_name, key, parser->block_references.count);
    }
    return map_get(&parser->block_reference_by_name, key) - 1;
}

static void find_referenced_blocks(Parser *parser, Value function) {
    Module *module = parser->module;
    FOR_EACH_INST(value, module, global_of(module, function)->body) {
        const Inst *block = as_inst(module, value, OP_block);
        uint32_t found = block ? map_get(&parser->block_reference_by_name,
                                         block_key(function, !block->name, block->name ? block->name : block->number))
                               : 0;
        if (found)
            parser->block_references.items[found - 1].block = value;
    }
}

void finish_block_addresses(Parser *parser) {
    Module *module = parser->module;
    for (uint32_t i = 0; i < parser->block_references.count; i++) {
        const BlockReference *reference = &parser->block_references.items[i];
        if (!reference->block)
            find_referenced_blocks(parser, reference->function);
        if (!reference->block && !value_damage(module, reference->function))
            module_error(module, reference->label.place, "'%s' has no block '%s'",
                         value_string(module, reference->function), spell_name(parser, '%', reference->label));
    }
    for (uint32_t i = 0; i < parser->block_addresses.count; i++) {
        Constant *address = constant_of(module, parser->block_addresses.items[i]);
        if (value_tag(address->block) == VALUE_NUMBER)
            address->block = parser->block_references.items[value_index(address->block)].block;
        if (!address->block)
            damage_value(module, parser->block_addresses.items[i], DAMAGE_TYPE);
    }
}
