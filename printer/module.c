// Prints a module section by section, and the globals that are not functions.
#include "ir/shares.h"
#include "printer/printer.h"
#include "support/printable.h"

static void print_quoted_after(Printer *printer, const char *separator, const char *keyword, Symbol string) {
    if (!string)
        return;
    print_string(printer, separator);
    print_string(printer, keyword);
    print_quoted(printer, string);
}

static void print_setting(Printer *printer, const char *keyword, Symbol string) {
    print_quoted_after(printer, "", keyword, string);
    if (string)
        print_char(printer, '\n');
}

static void print_preamble(Printer *printer) {
    const Module *module = printer->module;
    if (text_is_printable(text_of(module->name))) {
        print_string(printer, "; ModuleID = '");
        print_string(printer, module->name);
        print_string(printer, "'\n");
    }
    print_setting(printer, "source_filename = ", module->source_filename);
    print_setting(printer, "target datalayout = ", module->data_layout);
    print_setting(printer, "target triple = ", module->triple);
    for (uint32_t i = 0; i < module->asms.count; i++) {
        print_string(printer, i ? "module asm" : "\nmodule asm");
        if (module->asms.items[i].properties) {
            print_char(printer, '(');
            put_phrase(printer->output, module, module->asms.items[i].properties);
            print_char(printer, ')');
        }
        List strings = list_of(module, module->asms.items[i].strings);
        for (uint32_t j = 0; j < strings.count; j++)
            print_quoted_after(printer, module->asms.items[i].is_listed ? "\n    " : " ", "", strings.items[j]);
        print_char(printer, '\n');
    }
}

static void print_types_and_comdats(Printer *printer) {
    const Module *module = printer->module;
    if (module->named_types.count)
        print_char(printer, '\n');
    for (uint32_t i = 0; i < module->named_types.count; i++) {
        print_type(printer, module->named_types.items[i]);
        print_string(printer, " = type ");
        put_struct_body(printer->output, module, module->named_types.items[i]);
        print_char(printer, '\n');
    }
    for (uint32_t i = 0; i < module->comdats.count; i++) {
        print_string(printer, "\n$");
        print_name(printer, module->comdats.items[i].name);
        print_string(printer, " = comdat ");
        print_string(printer, word_table[module->comdats.items[i].kind].name);
        print_char(printer, '\n');
    }
}

void print_linkage(Printer *printer, const Global *global) {
    print_word(printer, global->linkage);
    print_word(printer, global->preemption);
    print_word(printer, global->visibility);
    print_word(printer, global->storage);
}

// What variables and functions both have after their type, the first with commas between.
void print_placement(Printer *printer, const Global *global, const char *separator) {
    const Module *module = printer->module;
    print_quoted_after(printer, separator, "section ", global->section);
    print_quoted_after(printer, separator, "partition ", global->partition);
    print_quoted_after(printer, separator, "code_model ", global->code_model);
    for (unsigned bit = 0; global->sanitizers >> bit; bit++)
        if (global->sanitizers >> bit & 1)
            put_format(printer->output, ", %s", word_table[WORD_no_sanitize_address + bit].name);
    List unknown = list_of(module, global->unknown_suffix);
    for (uint32_t i = 0; i < unknown.count; i++)
        put_format(printer->output, ", %s", attribute_string_of(module, attribute_of(module, unknown.items[i])));
    if (global->comdat) {
        print_string(printer, separator);
        print_string(printer, "comdat");
    }
    if (global->comdat && global->comdat != global->name) {
        print_string(printer, "($");
        print_name(printer, global->comdat);
        print_char(printer, ')');
    }
    if (global->alignment) {
        print_string(printer, separator);
        print_string(printer, "align ");
        put_unsigned(printer->output, alignment_bytes(global->alignment));
    }
    if (global->preferred_alignment) {
        print_string(printer, " prefalign(");
        put_unsigned(printer->output, alignment_bytes(global->preferred_alignment));
        print_char(printer, ')');
    }
    print_quoted_after(printer, separator, "gc ", global->gc);
}

static void print_variable_body(Printer *printer, const Global *variable) {
    uint32_t address_space = type_address_space(printer->module, variable->type);
    if (address_space) {
        put_address_space(printer->output, address_space);
        print_char(printer, ' ');
    }
    if (variable->is_externally_initialized)
        print_word(printer, WORD_externally_initialized);
    print_string(printer, variable->is_constant ? "constant " : "global ");
    print_type(printer, variable->value_type);
    if (!variable->initializer)
        return;
    print_char(printer, ' ');
    print_value(printer, variable->initializer);
}

static void print_alias_body(Printer *printer, const Global *alias) {
    print_string(printer, alias->kind == GLOBAL_ALIAS ? "alias " : "ifunc ");
    print_type(printer, alias->value_type);
    print_string(printer, ", ");
    // LLVM reads these four without a type in front, and only so.
    const Constant *expression = as_constant(printer->module, alias->initializer, CONSTANT_EXPRESSION);
    Opcode opcode = expression ? expression->opcode : OP_NONE;
    if (opcode == OP_bitcast || opcode == OP_getelementptr || opcode == OP_addrspacecast || opcode == OP_inttoptr)
        print_value(printer, alias->initializer);
    else
        print_typed_value(printer, alias->initializer);
}

static void print_data_global(Printer *printer, Value value) {
    const Global *global = global_of(printer->module, value);
    print_value(printer, value);
    print_string(printer, global->initializer || global->linkage ? " = " : " = external ");
    print_linkage(printer, global);
    if (word_is(global->thread_local, IS_TLS_MODEL))
        put_format(printer->output, "thread_local(%s) ", word_table[global->thread_local].name);
    else
        print_word(printer, global->thread_local);
    print_word(printer, global->unnamed_addr);
    print_leading_attributes(printer, global->unknown_prefix);
    if (global->kind == GLOBAL_VARIABLE)
        print_variable_body(printer, global);
    else
        print_alias_body(printer, global);
    print_placement(printer, global, ", ");
    print_attachments(printer, global->attachments, ", ");
    print_attributes(printer, global->signature.function);
    print_char(printer, '\n');
}

static void print_globals(Printer *printer) {
    const Module *module = printer->module;
    const IdVector *by_kind = printer->globals_by_kind;
    for (unsigned kind = GLOBAL_VARIABLE; kind <= GLOBAL_FUNCTION; kind++) {
        if (kind != GLOBAL_FUNCTION && by_kind[kind].count)
            print_char(printer, '\n');
        // The use-list orders of the functions are found by going through them once.
        IdVector starts = module->use_list_orders.count ? (IdVector){0} : share_out_globals(module, &by_kind[kind]);
        print_items(printer, &by_kind[kind], kind == GLOBAL_FUNCTION ? print_function : print_data_global, starts);
    }
}

void print_use_list_order(Printer *printer, const UseListOrder *order) {
    if (order->is_for_block) {
        print_string(printer, "uselistorder_bb ");
        Value function = wrapped_function(printer->module, order->value);
        print_value(printer, function);
        print_string(printer, ", ");
        print_block_of(printer, function, constant_of(printer->module, order->value)->block);
    } else {
        print_string(printer, "uselistorder ");
        print_typed_value(printer, order->value);
    }
    print_string(printer, ", { ");
    print_indices(printer, order->indices);
    print_string(printer, " }\n");
}

static void print_module_use_list_orders(Printer *printer) {
    const char *heading = "\n; uselistorder directives\n";
    for (uint32_t i = 0; i < printer->module->use_list_orders.count; i++) {
        const UseListOrder *order = &printer->module->use_list_orders.items[i];
        if (order->function)
            continue;
        print_string(printer, heading);
        print_use_list_order(printer, order);
        heading = "";
    }
}

static void print_summary(Printer *printer) {
    const Module *module = printer->module;
    for (uint32_t i = 0; i < module->summary.count; i++) {
        put_format(printer->output, "%s^%u = ", i ? "" : "\n", module->summary.items[i].number);
        put_phrase(printer->output, module, module->summary.items[i].phrase);
        print_char(printer, '\n');
    }
}

void print_module(const Module *module, Output *output) {
    Printer printer;
    start_printer(&printer, module, output);
    print_preamble(&printer);
    print_types_and_comdats(&printer);
    print_globals(&printer);
    print_module_use_list_orders(&printer);
    print_groups(&printer);
    print_all_metadata(&printer);
    print_summary(&printer);
    free_printer(&printer);
}

void print_piecemeal(const Module *module, Value function, Output *output, void (*piece_done)(void *data, Value piece),
                     void *data) {
    Printer printer;
    start_printer(&printer, module, output);
    printer.function = global_of(module, function);
    number_locals(&printer, printer.function);
    FOR_EACH_INST(value, module, printer.function->body) {
        (as_inst(module, value, OP_block) ? print_value : print_instruction)(&printer, value);
        piece_done(data, value);
    }
    free_printer(&printer);
}
