// Prints a function: its header, and its blocks with the comments that list their predecessors.
#include "ir/dialect/dialect.h"
#include "ir/target/layout.h"
#include "printer/printer.h"

enum { COMMENT_COLUMN = 50 };

static inline bool takes_number(const Inst *inst) {
    return !inst->name && inst->type != TYPE_VOID;
}

// One walk numbers the values and builds the graph.
void number_locals(Printer *printer, const Global *function) {
    const Module *module = printer->module;
    const Value lists[] = {function->arguments, function->body};
    uint32_t next = 0;
    uint32_t *numbers = printer->local_numbers;
    flow_start(&printer->graph, module);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH_INST(value, module, lists[i]) {
            const Inst *inst = inst_of(module, value);
            *numbers++ = next;
            next += takes_number(inst);
            flow_add(&printer->graph, module, value, inst);
        }
    }
    flow_finish(&printer->graph, module);
    flow_find_edges(&printer->graph, module);
}

// The numbers are kept plus 1.
static void number_blocks(Printer *printer, const Global *function) {
    const Module *module = printer->module;
    const Value lists[] = {function->arguments, function->body};
    uint32_t next = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH_INST(value, module, lists[i]) {
            if (inst_of(module, value)->opcode == OP_block)
                map_set(module->context, &printer->block_numbers, value, next + 1);
            next += takes_number(inst_of(module, value));
        }
    }
}

void print_block_of(Printer *printer, Value function, Value block) {
    const Module *module = printer->module;
    if (!map_get(&printer->block_numbers, block))
        number_blocks(printer, global_of(module, function));
    uint32_t number = map_get(&printer->block_numbers, block);
    print_string(printer, number ? "%" : "<badref>");
    if (inst_of(module, block)->name)
        print_name(printer, inst_of(module, block)->name);
    else
        put_unsigned(printer->output, number - 1);
}

static bool writes_numbers(Printer *printer, SyntaxForm form) {
    NumberStyle *style = form == SYNTAX_numbered_label ? &printer->label_numbers : &printer->parameter_numbers;
    if (!*style)
        *style = module_is_past(printer->module, form) ? NUMBERS_WRITTEN : NUMBERS_LEFT_OUT;
    return *style == NUMBERS_WRITTEN;
}

// LLVM lists the predecessors of a block that it has just read from the last branch to the first.
static void print_label(Printer *printer, Value label) {
    const Inst *block = inst_of(printer->module, label);
    Output *output = printer->output;
    const FlowGraph *graph = &printer->graph;
    print_char(printer, '\n');
    if (!block->previous && !block->name)
        return;
    uint64_t line_start = output_position(output);
    if (!block->name && !writes_numbers(printer, SYNTAX_numbered_label))
        print_string(printer, "; <label>:");
    if (block->name)
        print_name(printer, block->name);
    else
        put_unsigned(output, local_number(printer, label));
    print_char(printer, ':');
    if (block->previous) {
        uint64_t column = output_position(output) - line_start;
        memset(output_reserve(output, COMMENT_COLUMN), ' ', COMMENT_COLUMN);
        output->size += column < COMMENT_COLUMN ? COMMENT_COLUMN - column : 1;
        uint32_t edge = graph->blocks.items[flow_block_index(graph, label)].last_edge;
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
    const Module *module = printer->module;
    print_string(printer, " {");
    FOR_EACH_INST(value, module, printer->function->body) {
        if (inst_of(module, value)->opcode == OP_block)
            print_label(printer, value);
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
    const Module *module = printer->module;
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
        if (inst_of(module, argument)->name || writes_numbers(printer, SYNTAX_numbered_parameter)) {
            print_char(printer, ' ');
            print_value(printer, argument);
        }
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
    const Module *module = printer->module;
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
    const Module *module = printer->module;
    const Global *global = global_of(module, function);
    printer->function = global;
    number_locals(printer, global);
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
