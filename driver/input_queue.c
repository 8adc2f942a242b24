// Several threads read the files. They report nothing: a file that has a diagnostic is read again in its turn.
#include "driver/input_queue.h"

#include "driver/system/system.h"
#include "support/tasks.h"

// More readers would only wait for the one thread that uses what they read.
enum { MOST_READERS = 4, READER_SLOTS = 2 };

typedef struct {
    InputQueue *queue;
    Context context;
    uint32_t index;
    Module *module; // NULL if it is still to be read
    bool has_diagnostic;
} QueuedInput;

struct InputQueue {
    const Invocation *invocation;
    char **paths;
    uint32_t count;
    bool reads_ahead;
    VECTOR(Source) kept_sources; // those that cannot be read twice, such as pipes
    void (*use)(void *data, Module *module, uint32_t index);
    void *use_data;
};

InputQueue *input_queue_create(const Invocation *invocation, char **paths, uint32_t count) {
    InputQueue *queue = arena_allocate(invocation->context, sizeof *queue);
    *queue = (InputQueue){.invocation = invocation, .paths = paths, .count = count};
    keep_freed_memory();
    return queue;
}

static bool can_be_read_again(const char *path) {
    return strcmp(path, "-") != 0 && is_regular_file(path);
}

static void load_queued_input(QueuedInput *input, Source source) {
    const Invocation *invocation = input->queue->invocation;
    Module *module = parse_module(&input->context, source, invocation->overrides);
    verify_input(invocation, module);
    input->module = input->has_diagnostic ? NULL : module;
}

static void note_any_diagnostic(void *input, const Diagnostic *diagnostic) {
    (void)diagnostic;
    ((QueuedInput *)input)->has_diagnostic = true;
}

static void load_input_ahead(void *data) {
    QueuedInput *input = data;
    load_queued_input(input, read_source(&input->context, input->queue->paths[input->index]));
}

static void read_input_ahead(void *data, const Task *task) {
    InputQueue *queue = data;
    QueuedInput *input = (QueuedInput *)task->state + task->slot;
    *input = (QueuedInput){.queue = queue, .index = task->number};
    input->context = (Context){.report = note_any_diagnostic, .report_data = input, .thread_limit = 1};
    if (queue->reads_ahead && can_be_read_again(queue->paths[input->index]))
        context_run(&input->context, load_input_ahead, input);
}

static void use_queued_input(void *data) {
    QueuedInput *input = data;
    InputQueue *queue = input->queue;
    Context *lasting = queue->invocation->context;
    const char *path = queue->paths[input->index];
    if (!input->module && can_be_read_again(path)) {
        load_queued_input(input, read_source(&input->context, path));
    } else if (!input->module) {
        Source source = read_source(lasting, path);
        vector_push(lasting, &queue->kept_sources, source);
        load_queued_input(input, source);
    }
    queue->use(queue->use_data, input->module, input->index);
}

static bool use_input_in_turn(void *data, const Task *task) {
    Context *context = ((InputQueue *)data)->invocation->context;
    QueuedInput *input = (QueuedInput *)task->state + task->slot;
    if (!input->module)
        context_release(&input->context);
    input->has_diagnostic = false;
    inherit_settings(&input->context, context);
    if (!context_run(&input->context, use_queued_input, input))
        context_abandon(context);
    context_release(&input->context);
    return true;
}

static void release_unused_inputs(void *data, void *inputs) {
    (void)data;
    for (uint32_t slot = 0; slot < READER_SLOTS; slot++)
        context_release(&((QueuedInput *)inputs)[slot].context);
}

void input_queue_run(InputQueue *queue, void (*use)(void *data, Module *module, uint32_t index), void *data) {
    Context *context = queue->invocation->context;
    uint32_t thread_count = threads_for(context, queue->count < MOST_READERS ? queue->count : MOST_READERS, 1);
    queue->use = use;
    queue->use_data = data;
    queue->reads_ahead = thread_count > 1;
    run_tasks(context, &(Tasks){queue->count, thread_count, READER_SLOTS, READER_SLOTS * sizeof(QueuedInput), queue,
                                read_input_ahead, use_input_in_turn, release_unused_inputs});
}

// A byte order mark is no part of a source.
static const char *text_if_unchanged(Text text, const Source *source) {
    text = without_byte_order_mark(text);
    return text.size == source->text.size ? text.data : NULL;
}

static const char *reread_input(void *data, const Source *source) {
    const InputQueue *queue = data;
    for (uint32_t i = 0; i < queue->kept_sources.count; i++)
        if (strcmp(queue->kept_sources.items[i].name, source->name) == 0)
            return text_if_unchanged(queue->kept_sources.items[i].text, source);
    if (!can_be_read_again(source->name))
        return NULL;
    return text_if_unchanged(read_source(queue->invocation->context, source->name).text, source);
}

Rereader input_queue_rereader(InputQueue *queue) {
    return (Rereader){reread_input, queue};
}
