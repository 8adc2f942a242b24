// Prints operands: names, numbers and constants.
#include "printer/printer.h"

static inline Spelling symbol_spelling(Printer *printer, Symbol symbol) {
    if (!printer->spellings[symbol])
        printer->spellings[symbol] = (uint8_t)spelling_of(symbol_text(printer->module, symbol));
    return (Spelling)printer->spellings[symbol];
}

void print_quoted(Printer *printer, Symbol string) {
    print_char(printer, '"');
    if (symbol_spelling(printer, string) == SPELLING_ESCAPED)
        put_escaped(printer->output, symbol_text(printer->module, string));
    else
        put_slice(printer->output, symbol_text(printer->module, string));
    print_char(printer, '"');
}

void print_name(Printer *printer, Symbol name) {
    if (symbol_spelling(printer, name) == SPELLING_BARE)
        put_slice(printer->output, symbol_text(printer->module, name));
    else
        print_quoted(printer, name);
}

// In a module that is not valid, a value may be gone. LLVM prints the same for it, which no parser takes.
static void print_bad_reference(Printer *printer) {
    print_string(printer, "<badref>");
}

static inline void print_local(Printer *printer, Value value) {
    const Inst *inst = inst_of(printer->module, value);
    if (!flow_holds(&printer->graph, value) || inst->type == TYPE_VOID) {
        print_bad_reference(printer);
    } else if (inst->name) {
        print_char(printer, '%');
        print_name(printer, inst->name);
    } else {
        print_number_after(printer, "%", 1, local_number(printer, value));
    }
}

static inline void print_global(Printer *printer, Value value) {
    const Global *global = global_of(printer->module, value);
    if (!global->kind) {
        print_bad_reference(printer);
    } else if (global->name) {
        print_char(printer, '@');
        print_name(printer, global->name);
    } else {
        print_number_after(printer, "@", 1, map_get(&printer->global_numbers, value));
    }
}

// Most operands are a short type and a number, which take one check for room. Gives false for the others.
static inline bool print_short_operand(Printer *printer, Value value, bool has_comma) {
    const Module *module = printer->module;
    const Inst *inst = value_tag(value) == VALUE_LOCAL ? inst_of(module, value) : NULL;
    const Constant *integer = inst ? NULL : as_constant(module, value, CONSTANT_INTEGER);
    if (inst ? inst->name || !flow_holds(&printer->graph, value) : !integer || integer->type == TYPE_I1)
        return false;
    Text type = spelled_type(printer, inst ? inst->type : integer->type);
    if (type.size > READ_SLACK)
        return false;
    bool has_sign = inst || integer->integer < 0;
    uint64_t number = inst       ? local_number(printer, value)
                      : has_sign ? 0 - (uint64_t)integer->integer
                                 : (uint64_t)integer->integer;
    char *to = output_reserve(printer->output, READ_SLACK + NUMBER_ROOM + 4);
    to[0] = ',';
    to[1] = ' ';
    to += 2 * has_comma;
    memcpy(to, type.data, READ_SLACK);
    to += type.size;
    to[0] = ' ';
    to[1] = inst ? '%' : '-';
    output_commit(printer->output, write_number(to + 1 + has_sign, number));
    return true;
}

void print_typed_values(Printer *printer, const Value *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (print_short_operand(printer, values[i], i > 0))
            continue;
        if (i)
            print_string(printer, ", ");
        print_type(printer, value_type(printer->module, values[i]));
        print_char(printer, ' ');
        print_value(printer, values[i]);
    }
}

void print_typed_value(Printer *printer, Value value) {
    print_typed_values(printer, &value, 1);
}

static void print_flags(Printer *printer, uint32_t flags) {
    const Module *module = printer->module;
    for (uint32_t word = 0, rest = flags & KNOWN_FLAGS; rest; word++, rest >>= 1) {
        for (; !(rest & 15); rest >>= 4)
            word += 4;
        if (rest & 1)
            print_word(printer, (Word)word);
    }
    List unknown = list_of(module, flags_unknown_words(module, flags));
    for (uint32_t i = 0; i < unknown.count; i++) {
        put_slice(printer->output, symbol_text(module, unknown.items[i]));
        print_char(printer, ' ');
    }
}

void print_operation(Printer *printer, const Inst *inst) {
    const OpcodeInfo *info = &opcode_table[inst->opcode];
    char *to = output_reserve(printer->output, sizeof info->name);
    printer->output->size += info->name_size + 1u;
    memcpy(to, info->name, sizeof info->name);
    to[info->name_size] = ' ';
    if (inst->flags)
        print_flags(printer, inst->flags);
    if (inst->operation && (info->form == FORM_COMPARE || info->form == FORM_RMW))
        print_word(printer, inst->operation);
}

void print_indices(Printer *printer, ListId indices) {
    List list = list_of(printer->module, indices);
    for (uint32_t i = 0; i < list.count; i++) {
        if (i)
            print_string(printer, ", ");
        put_unsigned(printer->output, list.items[i]);
    }
}

static void print_gep_expression(Printer *printer, const Constant *gep) {
    const Module *module = printer->module;
    List bounds = list_of(module, gep->inrange);
    for (uint32_t i = 0; i < bounds.count; i++) {
        print_string(printer, i ? ", " : "inrange(");
        print_value(printer, bounds.items[i]);
    }
    print_string(printer, bounds.count ? ") (" : "(");
    print_type(printer, gep->source_type);
    List operands = list_of(module, gep->operands);
    for (uint32_t i = 0; i < operands.count; i++) {
        print_string(printer, i && i == gep->inrange_operand ? ", inrange " : ", ");
        print_typed_value(printer, operands.items[i]);
    }
}

static void print_expression(Printer *printer, const Constant *constant) {
    Inst inst = expression_as_inst(printer->module, constant);
    print_operation(printer, &inst);
    if (inst.opcode == OP_getelementptr) {
        print_gep_expression(printer, constant);
    } else {
        print_char(printer, '(');
        print_typed_values(printer, inst.operands, inst.operand_count);
    }
    if (inst_form(&inst) == FORM_CAST) {
        print_string(printer, " to ");
        print_type(printer, inst.type);
    } else if (inst_form(&inst) == FORM_AGGREGATE) {
        print_string(printer, ", ");
        print_indices(printer, inst.indices);
    }
    print_char(printer, ')');
}

static void print_enclosed(Printer *printer, const char *open, List operands, const char *close) {
    print_string(printer, open);
    print_typed_values(printer, operands.items, operands.count);
    print_string(printer, close);
}

static void print_aggregate(Printer *printer, const Type *type, List elements) {
    if (type->kind == TYPE_ARRAY)
        print_enclosed(printer, "[", elements, "]");
    else if (type->kind == TYPE_VECTOR)
        print_enclosed(printer, "<", elements, ">");
    else if (!elements.count)
        print_string(printer, type->is_packed ? "<{}>" : "{}");
    else
        print_enclosed(printer, type->is_packed ? "<{ " : "{ ", elements, type->is_packed ? " }>" : " }");
}

static void print_inline_asm(Printer *printer, const Constant *code) {
    print_string(printer, "asm ");
    for (unsigned word = WORD_sideeffect; word <= WORD_unwind; word++)
        if (code->operation >> (word - WORD_sideeffect) & 1)
            print_word(printer, (Word)word);
    print_quoted(printer, code->text);
    print_string(printer, ", ");
    print_quoted(printer, code->constraints);
}

static void print_constant(Printer *printer, const Constant *constant) {
    const Module *module = printer->module;
    List operands = list_of(module, constant->operands);
    switch ((ConstantKind)constant->kind) {
    case CONSTANT_INTEGER:
        if (constant->type == TYPE_I1)
            print_string(printer, constant->integer ? "true" : "false");
        else
            put_signed(printer->output, constant->integer);
        break;
    case CONSTANT_WIDE_INTEGER:
    case CONSTANT_FLOAT:
        put_slice(printer->output, symbol_text(module, constant->text));
        break;
    case CONSTANT_NULL:
        print_string(printer, "null");
        break;
    case CONSTANT_NONE:
        print_string(printer, "none");
        break;
    case CONSTANT_UNDEF:
        print_string(printer, "undef");
        break;
    case CONSTANT_POISON:
        print_string(printer, "poison");
        break;
    case CONSTANT_ZERO:
        print_string(printer, "zeroinitializer");
        break;
    case CONSTANT_STRING:
        print_char(printer, 'c');
        print_quoted(printer, constant->text);
        break;
    case CONSTANT_AGGREGATE:
        print_aggregate(printer, type_of(module, constant->type), operands);
        break;
    case CONSTANT_SPLAT:
        print_enclosed(printer, "splat (", operands, ")");
        break;
    case CONSTANT_PTRAUTH:
        print_enclosed(printer, "ptrauth (", operands, ")");
        break;
    case CONSTANT_EXPRESSION:
        print_expression(printer, constant);
        break;
    case CONSTANT_BLOCK_ADDRESS:
        print_string(printer, "blockaddress(");
        print_value(printer, operands.items[0]);
        print_string(printer, ", ");
        print_block_of(printer, operands.items[0], constant->block);
        print_char(printer, ')');
        break;
    case CONSTANT_DSO_LOCAL_EQUIVALENT:
    case CONSTANT_NO_CFI:
        print_string(printer, constant->kind == CONSTANT_NO_CFI ? "no_cfi " : "dso_local_equivalent ");
        print_value(printer, operands.items[0]);
        break;
    case CONSTANT_ASM:
        print_inline_asm(printer, constant);
        break;
    }
}

void print_value(Printer *printer, Value value) {
    const Module *module = printer->module;
    switch (value_tag(value)) {
    case VALUE_LOCAL:
        print_local(printer, value);
        break;
    case VALUE_GLOBAL:
        print_global(printer, value);
        break;
    case VALUE_CONSTANT:
        print_constant(printer, constant_of(module, value));
        break;
    default:
        print_metadata(printer, value);
    }
}
