// Makes and frees a printer, and shares a long list of items out among several.
#include "printer/printer.h"
#include "support/tasks.h"

enum { PRINTED_IN_A_TASK = 2048, LEAST_PRINTED_IN_A_THREAD = 16 * PRINTED_IN_A_TASK, PRINTED_AHEAD = 8 };

// LLVM prints, and so numbers, each kind of global in turn.
static void number_globals(Printer *printer) {
    const Module *module = printer->module;
    IdVector *by_kind = printer->globals_by_kind;
    FOR_EACH_GLOBAL(value, module) {
        vector_push(module->context, &by_kind[global_of(module, value)->kind], value);
    }
    uint32_t next_number = 0;
    for (unsigned kind = GLOBAL_VARIABLE; kind <= GLOBAL_FUNCTION; kind++) {
        for (uint32_t i = 0; i < by_kind[kind].count; i++) {
            if (!global_of(module, by_kind[kind].items[i])->name)
                map_set(module->context, &printer->other_numbers, by_kind[kind].items[i], next_number++);
        }
    }
}

void start_printer(Printer *printer, const Module *module, Output *output) {
    Context *context = module->context;
    *printer = (Printer){.module = module, .output = output};
    printer->type_texts = context_allocate(context, module->types.count, sizeof *printer->type_texts);
    printer->spellings = context_allocate(context, module->interner.entries.count, sizeof *printer->spellings);
    printer->local_numbers = context_resize(context, NULL, module->insts.count, sizeof *printer->local_numbers);
    printer->is_printed_attribute = context_allocate(context, module->attributes.count, sizeof(bool));
    side_extend(context, &printer->set_texts, module->lists.count);
    flow_start(&printer->graph, module);
    number_globals(printer);
}

void free_printer(Printer *printer) {
    Context *context = printer->module->context;
    for (unsigned kind = GLOBAL_VARIABLE; kind <= GLOBAL_FUNCTION; kind++)
        vector_free(context, &printer->globals_by_kind[kind]);
    context_free(context, printer->type_texts);
    context_free(context, printer->spellings);
    context_free(context, printer->local_numbers);
    vector_free(context, &printer->texts);
    map_free(context, &printer->comment_texts);
    map_free(context, &printer->other_numbers);
    vector_free(context, &printer->set_texts);
    flow_free(&printer->graph, context);
    context_free(context, printer->is_printed_attribute);
}

typedef struct {
    Printer *printer;
    const IdVector *items;
    void (*print)(Printer *printer, Value item);
    uint32_t items_in_task;
} SharedPrinting;

typedef struct {
    Module view;
    Printer printer;
    bool has_started;
    Output pieces[PRINTED_AHEAD];
} PiecePrinter;

static void print_piece(void *data, const Task *task) {
    const SharedPrinting *shared = data;
    PiecePrinter *own = task->state;
    if (!own->has_started) {
        own->view = module_view(shared->printer->module, task->context);
        start_printer(&own->printer, &own->view, NULL);
        own->has_started = true;
    }
    Output *piece = own->printer.output = &own->pieces[task->slot];
    piece->context = task->context;
    piece->size = 0;
    uint32_t first = task->number * shared->items_in_task;
    for (uint32_t i = first; i < shared->items->count && i - first < shared->items_in_task; i++)
        shared->print(&own->printer, shared->items->items[i]);
}

static bool put_piece(void *data, const Task *task) {
    const Printer *printer = ((const SharedPrinting *)data)->printer;
    const Output *piece = &((const PiecePrinter *)task->state)->pieces[task->slot];
    if (!task->is_clean)
        fail_for_memory(printer->module->context);
    put_long_text(printer->output, (Text){piece->start, piece->size});
    return true;
}

static void gather_printed_attributes(void *data, void *state) {
    Printer *printer = ((const SharedPrinting *)data)->printer;
    const PiecePrinter *own = state;
    for (AttributeId id = 0; own->has_started && id < printer->module->attributes.count; id++)
        printer->is_printed_attribute[id] |= own->printer.is_printed_attribute[id];
}

void print_items(Printer *printer, const IdVector *items, void (*print)(Printer *printer, Value item), uint64_t work) {
    Context *context = printer->module->context;
    uint32_t thread_count = items->count > PRINTED_AHEAD ? threads_for(context, work, LEAST_PRINTED_IN_A_THREAD) : 1;
    if (thread_count < 2) {
        for (uint32_t i = 0; i < items->count; i++)
            print(printer, items->items[i]);
        return;
    }
    SharedPrinting shared = {printer, items, print, (uint32_t)(items->count / (work / PRINTED_IN_A_TASK)) + 1};
    run_tasks(context, &(Tasks){items->count / shared.items_in_task + 1, thread_count, PRINTED_AHEAD,
                                sizeof(PiecePrinter), &shared, print_piece, put_piece, gather_printed_attributes});
}
