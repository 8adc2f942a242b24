// irtx graph: writes a function's control-flow graph, or the module's call graph, in Graphviz's dot.
//
// Nodes are numbered, so names stand only in labels, where they are spelled as in the IR and then escaped.
#include "driver/command.h"
#include "ir/ir.h"
#include "printer/print.h"

enum { GRAPH_CFG, GRAPH_CALLS, GRAPH_BRIEF, GRAPH_OUTPUT };
enum { WIDEST_LABEL = 100 };

static const Option graph_options[] = {
    [GRAPH_CFG] = {"cfg", "FUNCTION", "draw the blocks of this function"},
    [GRAPH_CALLS] = {"calls", NULL, "draw which functions call which"},
    [GRAPH_BRIEF] = {"brief", NULL, "with -cfg, show the names of the blocks and no instructions"},
    [GRAPH_OUTPUT] = {"o", "FILE", "write to FILE, not to standard output"},
};

static const char graph_usage[] = "usage: irtx graph (--cfg=FUNCTION | --calls) [-o FILE] [in.ll | -]\n"
                                  "Writes a graph for Graphviz; `dot -Tsvg` draws it.\n";

typedef struct {
    const char *values[COUNT_OF(graph_options)]; // "" for an option that is given and takes none
    Module *module;
    Value function;
    Output *dot;
    Output piece; // the text of one instruction or label
    Value block;
    IdVector node_numbers; // by the index of a block or of a global
} Drawing;

static void take_graph_option(void *data, size_t option, const char *value) {
    ((Drawing *)data)->values[option] = value ? value : "";
}

// In a quoted string, dot gives a meaning to '"', to '\' and to entities such as &lt;. Long lines are folded, at a
// blank if one is near.
static void put_label_text(Output *dot, Text text, const char *line_end) {
    size_t column = 0;
    for (size_t at = 0; at < text.size; at++) {
        char byte = text.data[at];
        if (byte == '\n' || column >= WIDEST_LABEL || (byte == ' ' && column >= WIDEST_LABEL - 20)) {
            put_string(dot, line_end);
            put_string(dot, byte == '\n' ? "" : "      ");
            column = 0;
        }
        if (byte == '"' || byte == '\\')
            put_char(dot, '\\');
        if (byte == '&')
            put_string(dot, "&amp;");
        else if (byte != '\n')
            put_char(dot, byte);
        column++;
    }
}

static void put_global_label(Drawing *drawing, Value global) {
    put_string(drawing->dot, "label=\"");
    put_label_text(drawing->dot, text_of(value_string(drawing->module, global)), "\\n");
    put_char(drawing->dot, '"');
}

static uint32_t node_number(Drawing *drawing, Value value) {
    return side_get(&drawing->node_numbers, value_index(value));
}

static const char *case_label(const Module *module, Value value) {
    const Constant *wide = as_constant(module, value, CONSTANT_WIDE_INTEGER);
    int64_t number = 0;
    if (wide)
        return symbol_string(module, wide->text);
    if (!constant_as_integer(module, value, &number))
        return "case";
    return value_type(module, value) == TYPE_I1 ? (number ? "true" : "false")
                                                : arena_format(module->context, "%lld", (long long)number);
}

static const char *edge_label(const Module *module, const Inst *terminator, uint32_t index, uint32_t count) {
    if (index + 1 == count && inst_unwind_block(terminator))
        return "unwind";
    if (terminator->opcode == OP_br && br_condition(terminator))
        return index ? "false" : "true";
    if (terminator->opcode == OP_switch)
        return index ? case_label(module, switch_cases(terminator).items[index - 1]) : "default";
    if (terminator->opcode == OP_callbr)
        return index ? "indirect" : "default";
    return terminator->opcode == OP_invoke ? "normal" : "";
}

// The ways to one block share an edge.
static void draw_successors(Drawing *drawing, const Inst *terminator) {
    const Module *module = drawing->module;
    Context *context = module->context;
    List successors = inst_successors(module, terminator);
    Map firsts = {0}; // from a block to the first way to it, plus 1
    uint32_t *later = context_allocate(context, successors.count, sizeof *later);
    for (uint32_t i = successors.count; i--;) {
        later[i] = map_get(&firsts, successors.items[i]);
        map_set(context, &firsts, successors.items[i], i + 1);
    }
    for (uint32_t i = 0; i < successors.count; i++) {
        if (map_get(&firsts, successors.items[i]) != i + 1)
            continue;
        drawing->piece.size = 0;
        put_string(&drawing->piece, "");
        for (uint32_t way = i + 1; way; way = later[way - 1]) {
            const char *label = edge_label(module, terminator, way - 1, successors.count);
            put_format(&drawing->piece, "%s%s", !*label ? "" : drawing->piece.size ? ", " : " ", label);
        }
        put_format(drawing->dot, "  n%u -> n%u [label=\"", node_number(drawing, drawing->block),
                   node_number(drawing, successors.items[i]));
        put_label_text(drawing->dot, (Text){drawing->piece.start, drawing->piece.size}, "\\n");
        put_string(drawing->dot,
                   successors.items[i] == inst_unwind_block(terminator) ? "\", style=dashed];\n" : "\"];\n");
    }
    context_free(context, later);
    map_free(context, &firsts);
}

static void draw_piece(void *data, Value piece) {
    Drawing *drawing = data;
    const Inst *inst = inst_of(drawing->module, piece);
    Text text = {drawing->piece.start, drawing->piece.size};
    bool is_brief = drawing->values[GRAPH_BRIEF];
    if (inst->opcode == OP_block) {
        drawing->block = piece;
        put_format(drawing->dot, "  n%u [label=\"", node_number(drawing, piece));
        put_label_text(drawing->dot, (Text){text.data + !is_brief, text.size - !is_brief}, "\\l");
        put_string(drawing->dot, is_brief ? "" : ":\\l");
    } else if (!is_brief && !inst_is_debug_info(drawing->module, inst)) {
        put_label_text(drawing->dot, text, "\\l");
    }
    if (inst_is(inst, IS_TERMINATOR)) {
        put_string(drawing->dot, "\"];\n");
        draw_successors(drawing, inst);
    }
    drawing->piece.size = 0;
}

static void draw_blocks(Drawing *drawing) {
    const Module *module = drawing->module;
    uint32_t count = 0;
    FOR_EACH_INST(value, module, global_of(module, drawing->function)->body) {
        if (as_inst(module, value, OP_block))
            side_set(module->context, &drawing->node_numbers, value_index(value), ++count);
    }
    put_string(drawing->dot, "  labelloc=t;\n  ");
    put_global_label(drawing, drawing->function);
    put_string(drawing->dot, ";\n");
    print_piecemeal(module, drawing->function, &drawing->piece, draw_piece, drawing);
}

// Node 0 stands for all that is called through a pointer. Intrinsics and inline assembly are left out.
static void draw_calls_from(Drawing *drawing, Value function, Map *is_drawn) {
    const Module *module = drawing->module;
    FOR_EACH_INST(value, module, global_of(module, function)->body) {
        const Inst *call = inst_of(module, value);
        if (!inst_is(call, IS_CALL) || called_intrinsic(module, call) ||
            as_constant(module, call_callee(call), CONSTANT_ASM))
            continue;
        Value callee = call_callee(call);
        if (constant_wraps_function(module, callee))
            callee = wrapped_function(module, callee);
        uint32_t target = node_number(drawing, global_under_casts(module, callee));
        if (!target && !map_get(is_drawn, 0))
            put_string(drawing->dot, "  n0 [label=\"through a pointer\", shape=ellipse, style=dotted];\n");
        if (!map_get(is_drawn, key_pair(function, target)))
            put_format(drawing->dot, "  n%u -> n%u;\n", node_number(drawing, function), target);
        map_set(module->context, is_drawn, key_pair(function, target), true);
        map_set(module->context, is_drawn, target, true);
    }
}

static void draw_calls(Drawing *drawing) {
    const Module *module = drawing->module;
    uint32_t count = 0;
    put_string(drawing->dot, "  rankdir=LR;\n");
    FOR_EACH_GLOBAL(global, module) {
        const Global *record = global_of(module, global);
        if (type_kind(module, record->value_type) != TYPE_FUNCTION || record->intrinsic)
            continue;
        side_set(module->context, &drawing->node_numbers, value_index(global), ++count);
        put_format(drawing->dot, "  n%u [", count);
        put_global_label(drawing, global);
        put_string(drawing->dot, record->body          ? "];\n"
                                 : record->initializer ? ", style=rounded];\n"
                                                       : ", style=dashed];\n");
    }
    Map is_drawn = {0};
    FOR_EACH_GLOBAL(global, module) {
        const Global *record = global_of(module, global);
        uint32_t source = node_number(drawing, global),
                 target = node_number(drawing, global_under_casts(module, record->initializer));
        if (source && target)
            put_format(drawing->dot, "  n%u -> n%u [label=\" %s\", style=dashed];\n", source, target,
                       record->kind == GLOBAL_ALIAS ? "alias" : "resolver");
        draw_calls_from(drawing, global, &is_drawn);
    }
}

static void produce_graph(void *data, Output *dot) {
    Drawing *drawing = data;
    drawing->dot = dot;
    put_string(dot,
               "digraph {\n  fontname=Courier;\n  node [shape=box, fontname=Courier];\n  edge [fontname=Courier];\n");
    (drawing->function ? draw_blocks : draw_calls)(drawing);
    put_string(dot, "}\n");
}

void command_graph(Invocation *invocation) {
    Context *context = invocation->context;
    Drawing drawing = {.values = {[GRAPH_OUTPUT] = "-"}, .piece = {.context = context}};
    if (!read_options(invocation,
                      &(Syntax){graph_usage, graph_options, COUNT_OF(graph_options), take_graph_option, &drawing, 1}))
        return;
    if (!drawing.values[GRAPH_CFG] == !drawing.values[GRAPH_CALLS])
        fail(context, "'graph' needs either --cfg=FUNCTION or --calls");
    Module *module = drawing.module = load_module(invocation);
    if (drawing.values[GRAPH_CFG]) {
        drawing.function = global_named_by_user(module, text_of(drawing.values[GRAPH_CFG]));
        const Global *function = global_of(module, drawing.function);
        if (!function->body)
            module_fail(module, function->place, "'%s' has no blocks to draw: it is %s",
                        value_string(module, drawing.function),
                        function->kind == GLOBAL_FUNCTION ? "only declared in this module" : "not a function");
    }
    write_output(context, drawing.values[GRAPH_OUTPUT], produce_graph, &drawing);
}
