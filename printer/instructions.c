// Prints one instruction or debug record, on its own line.
#include "ir/target/layout.h"
#include "printer/printer.h"

#define CONTINUED "\n          "

static void print_arguments(Printer *printer, const Inst *call, const CallSite *site) {
    const Module *module = printer->module;
    List sets = list_of(module, site->signature.parameters);
    print_char(printer, '(');
    for (uint32_t i = 0; i < site->argument_count; i++) {
        if (i)
            print_string(printer, ", ");
        print_type(printer, operand_type(module, call, i + 1));
        if (i < sets.count)
            print_attributes(printer, sets.items[i]);
        print_char(printer, ' ');
        print_value(printer, call_argument(call, i));
    }
    if (call->operation == WORD_musttail && type_of(module, printer->function->value_type)->is_variadic)
        print_string(printer, site->argument_count ? ", ..." : "...");
    print_char(printer, ')');
}

static void print_bundles(Printer *printer, const Inst *call) {
    FOR_EACH_BUNDLE(bundle, printer->module, call) {
        print_string(printer, bundle.number > 1 ? ", " : " [ ");
        print_quoted(printer, bundle.tag);
        print_char(printer, '(');
        print_typed_values(printer, bundle.operands.items, bundle.operands.count);
        print_char(printer, ')');
    }
    print_string(printer, " ]");
}

static void print_bracketed(Printer *printer, const Value *values, uint32_t count) {
    print_string(printer, " [");
    print_typed_values(printer, values, count);
    print_char(printer, ']');
}

static void print_call(Printer *printer, const Inst *call) {
    const Module *module = printer->module;
    const CallSite *site = call_site_of(module, call);
    const Signature *signature = &site->signature;
    print_convention(printer, signature);
    print_leading_attributes(printer, signature->result);
    uint32_t address_space = type_address_space(module, operand_type(module, call, 0));
    if ((address_space || module->layout->program_address_space) && call->opcode != OP_callbr) {
        put_address_space(printer->output, address_space);
        print_char(printer, ' ');
    }
    const Type *type = type_of(module, signature->type);
    print_type(printer, type->is_variadic ? signature->type : type->element);
    print_char(printer, ' ');
    print_value(printer, call_callee(call));
    print_arguments(printer, call, site);
    print_attributes(printer, signature->function);
    if (site->bundles)
        print_bundles(printer, call);
    if (call->opcode == OP_call)
        return;

    List successors = inst_successors(module, call);
    print_string(printer, CONTINUED "to ");
    print_typed_value(printer, successors.items[0]);
    if (call->opcode == OP_callbr) {
        print_bracketed(printer, successors.items + 1, successors.count - 1);
    } else {
        print_string(printer, " unwind ");
        print_typed_value(printer, successors.items[1]);
    }
}

static void print_switch(Printer *printer, const Inst *inst) {
    uint32_t half = inst->operand_count / 2;
    for (uint32_t i = 0; i < half; i++) {
        if (i)
            print_string(printer, "\n    ");
        print_typed_values(printer, (Value[]){inst->operands[i], inst->operands[half + i]}, 2);
        if (!i)
            print_string(printer, " [");
    }
    print_string(printer, "\n  ]");
}

static void print_phi(Printer *printer, const Inst *phi) {
    print_type(printer, phi->type);
    print_char(printer, ' ');
    for (uint32_t i = 0; i < phi->operand_count; i += 2) {
        if (i)
            print_string(printer, ", ");
        print_string(printer, "[ ");
        print_value(printer, phi->operands[i]);
        print_string(printer, ", ");
        print_value(printer, phi->operands[i + 1]);
        print_string(printer, " ]");
    }
}

static void print_landingpad(Printer *printer, const Inst *pad) {
    print_type(printer, pad->type);
    if (pad->operation)
        print_string(printer, CONTINUED "cleanup");
    for (uint32_t i = 0; i < pad->operand_count; i++) {
        bool is_filter = type_kind(printer->module, operand_type(printer->module, pad, i)) == TYPE_ARRAY;
        print_string(printer, is_filter ? CONTINUED "filter " : CONTINUED "catch ");
        print_typed_value(printer, pad->operands[i]);
    }
}

static void print_funclet_operands(Printer *printer, const Inst *inst) {
    bool has_unwind_block = inst_unwind_block(inst);
    print_string(printer, inst_is(inst, IS_PAD) ? "within " : "from ");
    print_value(printer, inst->operands[0]);
    if (inst_is(inst, IS_PAD))
        print_bracketed(printer, inst->operands + 1, inst->operand_count - 1 - has_unwind_block);
    if (inst_form(inst) == FORM_PAD)
        return;
    print_string(printer, inst->opcode == OP_catchret ? " to " : " unwind ");
    if (has_unwind_block || inst->opcode == OP_catchret)
        print_typed_value(printer, inst->operands[inst->operand_count - 1]);
    else
        print_string(printer, "to caller");
}

// The type that alloca, load and getelementptr name before their operands.
static void print_type_and_operands(Printer *printer, TypeId type, const Inst *inst) {
    print_type(printer, type);
    if (inst->operand_count)
        print_string(printer, ", ");
    print_typed_values(printer, inst->operands, inst->operand_count);
}

static void print_operands(Printer *printer, const Inst *inst) {
    switch (inst_form(inst)) {
    case FORM_BINARY:
    case FORM_COMPARE:
        print_typed_value(printer, inst->operands[0]);
        print_string(printer, ", ");
        print_value(printer, inst->operands[1]);
        break;
    case FORM_CAST:
    case FORM_VA_ARG:
        print_typed_value(printer, inst->operands[0]);
        print_string(printer, inst->opcode == OP_va_arg ? ", " : " to ");
        print_type(printer, inst->type);
        break;
    case FORM_AGGREGATE:
        print_typed_values(printer, inst->operands, inst->operand_count);
        print_string(printer, ", ");
        print_indices(printer, inst->indices);
        break;
    case FORM_LOAD:
        print_type_and_operands(printer, inst->type, inst);
        break;
    case FORM_ALLOCA:
    case FORM_GEP:
        print_type_and_operands(printer, inst->source_type, inst);
        break;
    case FORM_CALL:
    case FORM_INVOKE:
    case FORM_CALLBR:
        print_call(printer, inst);
        break;
    case FORM_PHI:
        print_phi(printer, inst);
        break;
    case FORM_SWITCH:
        print_switch(printer, inst);
        break;
    case FORM_LANDINGPAD:
        print_landingpad(printer, inst);
        break;
    case FORM_INDIRECTBR:
        print_typed_value(printer, inst->operands[0]);
        print_char(printer, ',');
        print_bracketed(printer, inst->operands + 1, inst->operand_count - 1);
        break;
    case FORM_PAD:
    case FORM_CATCHSWITCH:
    case FORM_CATCHRET:
    case FORM_CLEANUPRET:
        print_funclet_operands(printer, inst);
        break;
    default:
        print_typed_values(printer, inst->operands, inst->operand_count);
        if (inst->opcode == OP_ret && !inst->operand_count)
            print_string(printer, "void");
    }
}

static void print_ordering(Printer *printer, const Inst *inst) {
    if (inst->sync_scope) {
        print_string(printer, " syncscope(");
        print_quoted(printer, inst->sync_scope);
        print_char(printer, ')');
    }
    put_format(printer->output, " %s", word_table[inst->ordering].name);
    if (inst->opcode == OP_cmpxchg)
        put_format(printer->output, " %s", word_table[inst->failure_ordering].name);
}

static void print_trailer(Printer *printer, const Inst *inst) {
    if (inst->ordering)
        print_ordering(printer, inst);
    if (inst->alignment)
        print_number_after(printer, ", align ", 8, alignment_bytes(inst->alignment));
    if (inst->opcode == OP_alloca && type_address_space(printer->module, inst->type)) {
        print_string(printer, ", ");
        put_address_space(printer->output, type_address_space(printer->module, inst->type));
    }
    if (inst->debug_location) {
        print_string(printer, ", !dbg ");
        print_metadata(printer, inst->debug_location);
    }
    if (inst->attachments)
        print_attachments(printer, inst->attachments, ", ");
    print_char(printer, '\n');
}

static void print_debug_record(Printer *printer, const Inst *record) {
    print_string(printer, "    #");
    put_text(printer->output, (Text){opcode_table[record->opcode].name, opcode_table[record->opcode].name_size});
    print_char(printer, '(');
    for (uint32_t i = 0; i < record->operand_count; i++) {
        if (i)
            print_string(printer, ", ");
        print_metadata(printer, record->operands[i]);
    }
    print_string(printer, ")\n");
}

void print_instruction(Printer *printer, Value value) {
    const Inst *inst = inst_of(printer->module, value);
    if (inst_form(inst) == FORM_RECORD) {
        print_debug_record(printer, inst);
        return;
    }
    print_string(printer, "  ");
    if (inst->type != TYPE_VOID) {
        print_value(printer, value);
        print_string(printer, " = ");
    }
    if (inst->opcode == OP_call)
        print_word(printer, inst->operation);
    if (inst_form(inst) == FORM_BARE) {
        print_string(printer, opcode_table[inst->opcode].name);
    } else {
        print_operation(printer, inst);
        print_operands(printer, inst);
    }
    print_trailer(printer, inst);
}
