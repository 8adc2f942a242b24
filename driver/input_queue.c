// Two threads read the files by turns. They report nothing: a file that has a diagnostic is read again in its turn.
#include "driver/input_queue.h"

#include "ir/dialect/dialect.h"
#include "support/lookahead.h"

#include <sys/stat.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { READER_COUNT = 2, READER_SLOTS = 2, READER_STACK_SIZE = 8 << 20, REUSED_HEAP_SIZE = 16 << 20 };

typedef struct {
    InputQueue *queue;
    Context context;
    uint32_t index;
    Module *module; // NULL if it is still to be read
    bool has_diagnostic;
} QueuedInput;

typedef struct {
    Lookahead *lookahead; // NULL if it has no thread
    uint32_t next_index;
    QueuedInput slots[READER_SLOTS];
} InputReader;

struct InputQueue {
    const Invocation *invocation;
    char **paths;
    uint32_t count;
    InputReader readers[READER_COUNT];
    VECTOR(Source) kept_sources; // those that cannot be read twice, such as pipes
    void (*use)(void *data, Module *module, uint32_t index);
    void *use_data;
};

InputQueue *input_queue_create(const Invocation *invocation, char **paths, uint32_t count) {
    InputQueue *queue = arena_allocate(invocation->context, sizeof *queue);
    *queue = (InputQueue){.invocation = invocation, .paths = paths, .count = count};
    for (uint32_t i = 0; i < READER_COUNT; i++) {
        queue->readers[i].next_index = i;
        for (uint32_t slot = 0; slot < READER_SLOTS; slot++)
            queue->readers[i].slots[slot].queue = queue;
    }
#ifdef __GLIBC__
    // Otherwise the memory of each file goes back to the system, and the next one pays for its page faults again.
    mallopt(M_MMAP_THRESHOLD, REUSED_HEAP_SIZE / 4);
    mallopt(M_TRIM_THRESHOLD, REUSED_HEAP_SIZE);
#endif
    return queue;
}

static bool can_be_read_again(const char *path) {
    struct stat status;
    return strcmp(path, "-") != 0 && !stat(path, &status) && S_ISREG(status.st_mode);
}

static void load_queued_input(QueuedInput *input, Source source) {
    const Invocation *invocation = input->queue->invocation;
    Module *module = parse_module(&input->context, source, invocation->overrides);
    verify_module(module, input_verify_level(invocation));
    if (!invocation->disables_verifier)
        warn_about_text(module);
    input->module = input->has_diagnostic ? NULL : module;
}

#ifdef IRTX_THREADS
static void note_any_diagnostic(void *input, const Diagnostic *diagnostic) {
    (void)diagnostic;
    ((QueuedInput *)input)->has_diagnostic = true;
}

static void load_input_ahead(void *data) {
    QueuedInput *input = data;
    load_queued_input(input, read_source(&input->context, input->queue->paths[input->index]));
}

static bool fill_reader_slot(void *data, uint32_t slot) {
    InputReader *reader = data;
    QueuedInput *input = &reader->slots[slot];
    input->index = reader->next_index;
    input->context = (Context){.report = note_any_diagnostic, .report_data = input, .starts_no_threads = true};
    if (can_be_read_again(input->queue->paths[input->index]))
        context_run(&input->context, load_input_ahead, input);
    reader->next_index += READER_COUNT;
    return reader->next_index < input->queue->count;
}
#endif

static QueuedInput *take_queued_input(InputQueue *queue, uint32_t index) {
    InputReader *reader = &queue->readers[index % READER_COUNT];
#ifdef IRTX_THREADS
    if (reader->lookahead)
        return &reader->slots[lookahead_take(reader->lookahead)];
#endif
    reader->slots[0].index = index;
    return &reader->slots[0];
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

static void use_all_inputs(void *data) {
    InputQueue *queue = data;
    Context *context = queue->invocation->context;
#ifdef IRTX_THREADS
    for (uint32_t i = 0; queue->count >= READER_COUNT && i < READER_COUNT; i++)
        queue->readers[i].lookahead =
            lookahead_start(context, READER_SLOTS, READER_STACK_SIZE, fill_reader_slot, &queue->readers[i]);
#endif
    for (uint32_t index = 0; index < queue->count; index++) {
        QueuedInput *input = take_queued_input(queue, index);
        if (!input->module)
            context_release(&input->context);
        input->has_diagnostic = false;
        input->context.report = context->report;
        input->context.report_data = context->report_data;
        input->context.warnings_are_errors = context->warnings_are_errors;
        if (!context_run(&input->context, use_queued_input, input))
            context_abandon(context);
        context_release(&input->context);
        input->module = NULL;
    }
}

void input_queue_run(InputQueue *queue, void (*use)(void *data, Module *module, uint32_t index), void *data) {
    Context *context = queue->invocation->context;
    queue->use = use;
    queue->use_data = data;
    bool is_done = context_run(context, use_all_inputs, queue);
#ifdef IRTX_THREADS
    for (uint32_t i = 0; i < READER_COUNT; i++)
        if (queue->readers[i].lookahead)
            lookahead_stop(queue->readers[i].lookahead);
#endif
    if (!is_done)
        context_abandon(context);
}

// A byte order mark is no part of a source.
static const char *text_if_unchanged(Text text, const Source *source) {
    size_t mark_size = text_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    return text.size - mark_size == source->text.size ? text.data + mark_size : NULL;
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
