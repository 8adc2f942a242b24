// Lexes a batch at a time, on this thread or ahead on another.
#include "lexer/stream.h"

#include "support/system.h"
#include "support/threads.h"

// Small batches stay in the first cache; between threads, large ones make the hand-over rare.
enum { INLINE_BATCH_SIZE = 256, THREADED_BATCH_SIZE = 4096, SMALLEST_THREADED_TEXT = 256 << 10 };
enum { GIVEN_BACK_AT_ONCE = 4 << 20 };
enum { PREPARED_AT_ONCE = 256 << 10, OWN_LEAD = 32 << 10, HELPER_LEAD = 768 << 10, LEAST_UNPREPARED = 1 << 20 };

// The text would otherwise be a third to a half of the memory in use.
static void give_back_text_before(TokenStream *stream, size_t offset, size_t least_size) {
    if (offset <= stream->given_back || offset - stream->given_back < least_size)
        return;
    give_back_pages(stream->lexer.start + stream->given_back, offset - stream->given_back);
    stream->given_back = (uint32_t)offset;
}

// The parser is done with the tokens that the batch held before.
static void fill_batch(TokenStream *stream, Batch *batch) {
    give_back_text_before(stream, batch->first ? batch->first->place : 0, GIVEN_BACK_AT_ONCE);
    batch->end = lexer_fill(&stream->lexer, batch->buffer, stream->batch_size, &batch->first);
}

typedef struct {
    TokenStream *stream;
    Batch *batch;
} BatchJob;

static void run_batch_job(void *data) {
    const BatchJob *job = data;
    fill_batch(job->stream, job->batch);
}

static bool fill_batch_ahead(void *data, uint32_t slot) {
    TokenStream *stream = data;
    Batch *batch = &stream->batches[slot];
    if (batch->unprepared.size)
        prepare_pages(batch->unprepared.data, batch->unprepared.size);
    batch->unprepared.size = 0;
    if (!context_run(stream->lexer.interner->context, run_batch_job, &(BatchJob){stream, batch})) {
        batch->buffer[0] = (Token){.kind = TOKEN_ERROR};
        *batch = (Batch){.buffer = batch->buffer, .first = batch->buffer, .end = batch->buffer + 1};
        stream->lexer.error = NULL;
    }
    return batch->end[-1].kind != TOKEN_END && batch->end[-1].kind != TOKEN_ERROR;
}

static void pause_lexer(void *lookahead) {
    lookahead_pause(lookahead);
}

// Its pages are left for the lexer's thread to touch first.
static Token *new_token_buffer(Context *context, uint32_t size) {
    return context_resize(context, NULL, size + LEXER_LOOKBEHIND, sizeof(Token));
}

static void start_lexing_ahead(TokenStream *stream, Context *context, Text text) {
    Interner *interner = stream->lexer.interner;
    stream->batch_size = THREADED_BATCH_SIZE;
    for (size_t i = 0; i < STREAM_SLOTS; i++)
        stream->batches[i].buffer = new_token_buffer(context, THREADED_BATCH_SIZE);
    interner_reserve(interner, text.size);
    stream->lookahead = lookahead_start(context, STREAM_SLOTS, fill_batch_ahead, stream);
    interner->claim = stream->lookahead ? pause_lexer : NULL;
    interner->claim_data = stream->lookahead;
}

void stream_open(TokenStream *stream, Context *context, Interner *interner, Source source, uint32_t max_depth) {
    Text text = source.text;
    lexer_init(&stream->lexer, interner, text, max_depth);
    stream->context = context;
    stream->lexer.copies_names = source.is_mapped;
    stream->given_back = source.is_mapped ? 0 : UINT32_MAX;
    if (text.size >= SMALLEST_THREADED_TEXT && usable_threads(context) > 1) {
        start_lexing_ahead(stream, context, text);
        return;
    }
    stream->batch_size = INLINE_BATCH_SIZE;
    stream->batches[0].buffer = new_token_buffer(context, INLINE_BATCH_SIZE);
}

// Takes the page faults of the reader's arena before it comes to them: on the lexer's thread, if that has time.
static void prepare_arena_ahead(TokenStream *stream) {
    const Context *context = stream->context;
    size_t lead = (uintptr_t)stream->prepared_end - (uintptr_t)context->arena;
    lead = lead > context->arena_left ? 0 : lead;
    bool has_helper = stream->lookahead && stream->current && lookahead_has_lead(stream->lookahead);
    if (lead >= (has_helper ? HELPER_LEAD : OWN_LEAD) || context->arena_left - lead < LEAST_UNPREPARED)
        return;
    Text part = {context->arena + lead, PREPARED_AT_ONCE};
    stream->prepared_end = part.data + part.size;
    if (has_helper)
        stream->current->unprepared = part;
    else
        prepare_pages(part.data, part.size);
}

const Batch *stream_next(TokenStream *stream) {
    prepare_arena_ahead(stream);
    Batch *batch = stream->current = &stream->batches[stream->lookahead ? lookahead_take(stream->lookahead) : 0];
    if (!stream->lookahead)
        fill_batch(stream, batch);
    return batch;
}

void stream_pause(TokenStream *stream) {
    const Interner *interner = stream->lexer.interner;
    if (interner->claim)
        interner->claim(interner->claim_data);
}

static void stop_lexing_ahead(TokenStream *stream) {
    if (stream->lookahead)
        lookahead_stop(stream->lookahead);
    stream->lookahead = NULL;
    stream->lexer.interner->claim = NULL;
    stream->batch_size = INLINE_BATCH_SIZE;
}

void stream_restart(TokenStream *stream, uint32_t offset) {
    stop_lexing_ahead(stream);
    lexer_restart(&stream->lexer, offset);
}

void stream_close(TokenStream *stream, Context *context) {
    stop_lexing_ahead(stream);
    give_back_text_before(stream, (size_t)(stream->lexer.end - stream->lexer.start), 0);
    for (size_t i = 0; i < STREAM_SLOTS; i++)
        context_free(context, stream->batches[i].buffer);
}
