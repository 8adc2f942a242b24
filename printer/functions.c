// Prints a function: its header, and its blocks with the comments that list their predecessors.
#include "ir/target/layout.h"
#include "printer/printer.h"

enum { COMMENT_COLUMN = 50 };

// One walk numbers the values and, given a graph, finds the blocks.
static void walk_locals(Printer *printer, Value function, FlowGraph *graph) {
    Module *module = printer->module;
    const Value lists[] = {global_of(module, function)->arguments, global_of(module, function)->body};
    uint32_t next = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH_INST(value, module, lists[i]) {
            Inst *inst = inst_of(module, value);
            inst->number = next;
            next += !inst->name && inst->type != TYPE_VOID;
            if (graph)
                flow_add(graph, module, value, inst);
        }
    }
    printer->is_numbered[value_index(function)] = true;
}

void number_locals(Printer *printer, Value function) {
    if (!printer->is_numbered[value_index(function)])
        walk_locals(printer, function, NULL);
}

// LLVM lists the predecessors of a block that it has just read from the last branch to the first.
static void print_label(Printer *printer, const Inst *block) {
    Output *output = printer->output;
    const FlowGraph *graph = &printer->graph;
    print_char(printer, '\n');
    if (!block->previous && !block->name)
        return;
    uint64_t line_start = output_position(output);
    if (block->name)
        put_name(output, printer->module, block->name);
    else
        put_unsigned(output, block->number);
    print_char(printer, ':');
    if (block->previous) {
        uint64_t column = output_position(output) - line_start;
        memset(output_reserve(output, COMMENT_COLUMN), ' ', COMMENT_COLUMN);
        output->size += column < COMMENT_COLUMN ? COMMENT_COLUMN - column : 1;
        uint32_t edge = graph->blocks.items[block->block_index].last_edge;
        print_string(printer, edge ? "; preds = " : "; No predecessors!");
        while (edge) {
            print_value(printer, graph->blocks.items[graph->edges.items[edge].from].label);
            edge = graph->edges.items[edge].next;
            if (edge)
                print_string(printer, ", ");
        }
    }
    print_char(printer, '\n');
}

static void print_body(Printer *printer, Value function) {
    Module *module = printer->module;
    print_string(printer, " {");
    FOR_EACH_INST(value, module, printer->function->body) {
        if (inst_of(module, value)->opcode == OP_block)
            print_label(printer, inst_of(module, value));
        else
            print_instruction(printer, value);
    }
    for (bool is_first = true; printer->next_use_list_order < module->use_list_orders.count;
         printer->next_use_list_order++) {
        const UseListOrder *order = &module->use_list_orders.items[printer->next_use_list_order];
        if (!order->function)
            continue;
        if (order->function != function)
            break;
        print_string(printer, is_first ? "\n; uselistorder directives\n  " : "  ");
        print_use_list_order(printer, order);
        is_first = false;
    }
    print_char(printer, '}');
}

static void print_parameters(Printer *printer, const Global *function) {
    Module *module = printer->module;
    List types = type_members(module, function->value_type);
    Value argument = function->arguments;
    print_char(printer, '(');
    for (uint32_t i = 0; i < types.count; i++) {
        if (i)
            print_string(printer, ", ");
        print_type(printer, types.items[i]);
        print_attributes(printer, signature_parameter(module, &function->signature, i));
        if (!argument)
            continue;
        print_char(printer, ' ');
        print_value(printer, argument);
        argument = inst_of(module, argument)->next;
    }
    if (type_of(module, function->value_type)->is_variadic)
        print_string(printer, types.count ? ", ..." : "...");
    print_char(printer, ')');
}

static void print_function_data(Printer *printer, const char *keyword, Value value) {
    if (!value)
        return;
    print_string(printer, keyword);
    print_typed_value(printer, value);
}

static void print_header_suffix(Printer *printer, const Global *function) {
    Module *module = printer->module;
    if (function->unnamed_addr) {
        print_char(printer, ' ');
        print_string(printer, word_table[function->unnamed_addr].name);
    }
    uint32_t address_space = type_address_space(module, function->type);
    if (address_space || module->layout->program_address_space) {
        print_char(printer, ' ');
        put_address_space(printer->output, address_space);
    }
    print_attributes(printer, function->signature.function);
    print_placement(printer, function, " ");
    print_function_data(printer, " prefix ", function->prefix);
    print_function_data(printer, " prologue ", function->prologue);
    print_function_data(printer, " personality ", function->personality);
}

void print_function(Printer *printer, Value function) {
    Module *module = printer->module;
    const Global *global = global_of(module, function);
    printer->function = global;
    flow_start(&printer->graph);
    walk_locals(printer, function, &printer->graph);
    flow_finish(&printer->graph, module);
    print_char(printer, '\n');
    print_attribute_comment(printer, global->signature.function);
    print_string(printer, global->body ? "define" : "declare");
    if (!global->body)
        print_attachments(printer, global->attachments, " ");
    print_char(printer, ' ');
    print_linkage(printer, global);
    print_convention(printer, &global->signature);
    print_leading_attributes(printer, global->signature.result);
    print_type(printer, type_of(module, global->value_type)->element);
    print_char(printer, ' ');
    print_value(printer, function);
    print_parameters(printer, global);
    print_header_suffix(printer, global);
    if (global->body) {
        print_attachments(printer, global->attachments, " ");
        print_body(printer, function);
    }
    print_char(printer, '\n');
}
