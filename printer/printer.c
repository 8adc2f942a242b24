// Makes and frees a printer, and shares a long list of items out among several.
#include "printer/printer.h"
#include "ir/shares.h"
#include "support/tasks.h"

enum { PRINTED_AHEAD = 4 };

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
                map_set(module->context, &printer->global_numbers, by_kind[kind].items[i], next_number++);
        }
    }
}

static void make_side_tables(Printer *printer, const Module *module, Output *output) {
    Context *context = module->context;
    *printer = (Printer){.module = module, .output = output};
    printer->type_texts = context_allocate(context, module->types.count, sizeof *printer->type_texts);
    printer->spellings = context_allocate(context, module->interner.entries.count, sizeof *printer->spellings);
    printer->local_numbers = context_resize(context, NULL, module->insts.count, sizeof *printer->local_numbers);
    printer->is_printed_attribute = context_allocate(context, module->attributes.count, sizeof(bool));
    side_extend(context, &printer->set_texts, module->lists.count);
    flow_start(&printer->graph, module);
}

void start_printer(Printer *printer, const Module *module, Output *output) {
    make_side_tables(printer, module, output);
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
    map_free(context, &printer->global_numbers);
    map_free(context, &printer->block_numbers);
    vector_free(context, &printer->set_texts);
    flow_free(&printer->graph, context);
    context_free(context, printer->is_printed_attribute);
}

typedef struct {
    Printer *printer;
    const IdVector *items;
    void (*print)(Printer *printer, Value item);
    IdVector starts;
} SharedPrinting;

typedef struct {
    Module view;
    Printer printer;
    bool has_started;
    Output pieces[PRINTED_AHEAD];
} PiecePrinter;

static void print_share(const SharedPrinting *shared, Printer *printer, uint32_t number) {
    for (uint32_t i = shared->starts.items[number]; i < shared->starts.items[number + 1]; i++)
        shared->print(printer, shared->items->items[i]);
}

static void print_piece(void *data, const Task *task) {
    const SharedPrinting *shared = data;
    PiecePrinter *own = task->state;
    if (!own->has_started) {
        own->view = module_view(shared->printer->module, task->context);
        make_side_tables(&own->printer, &own->view, NULL);
        own->printer.global_numbers = shared->printer->global_numbers;
        own->has_started = true;
    }
    Output *piece = own->printer.output = &own->pieces[task->slot];
    piece->context = task->context;
    piece->size = 0;
    print_share(shared, &own->printer, task->number);
}

// A thread can run out of memory where the calling one does not, as each has a heap of its own.
static bool put_piece(void *data, const Task *task) {
    const SharedPrinting *shared = data;
    const Output *piece = &((const PiecePrinter *)task->state)->pieces[task->slot];
    if (task->is_clean)
        put_long_text(shared->printer->output, (Text){piece->start, piece->size});
    else
        print_share(shared, shared->printer, task->number);
    return true;
}

static void gather_printed_attributes(void *data, void *state) {
    Printer *printer = ((const SharedPrinting *)data)->printer;
    const PiecePrinter *own = state;
    for (AttributeId id = 0; own->has_started && id < printer->module->attributes.count; id++)
        printer->is_printed_attribute[id] |= own->printer.is_printed_attribute[id];
}

void print_items(Printer *printer, const IdVector *items, void (*print)(Printer *printer, Value item),
                 IdVector starts) {
    Context *context = printer->module->context;
    uint32_t thread_count = threads_for(context, starts.count, LEAST_SHARES_IN_A_THREAD);
    SharedPrinting shared = {printer, items, print, starts};
    if (thread_count > 1)
        run_tasks(context, &(Tasks){starts.count - 1, thread_count, PRINTED_AHEAD, sizeof(PiecePrinter), &shared,
                                    print_piece, put_piece, gather_printed_attributes});
    for (uint32_t i = 0; thread_count < 2 && i < items->count; i++)
        print(printer, items->items[i]);
    vector_free(context, &starts);
}
