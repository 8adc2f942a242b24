// Hands out a lexer's tokens in batches. A second thread, if there can be one, lexes a large text ahead.
#ifndef IRTX_LEXER_STREAM_H
#define IRTX_LEXER_STREAM_H

#include "lexer/lexer.h"
#include "support/diagnostic.h"
#include "support/lookahead.h"

enum { STREAM_SLOTS = 16 };

typedef struct {
    Token *buffer;
    const Token *first, *end;
    Text unprepared; // a part of the reader's arena whose page faults the lexer's thread is to take
} Batch;

typedef struct {
    Lexer lexer;
    Batch batches[STREAM_SLOTS];
    uint32_t batch_size;
    uint32_t given_back;  // how much of a mapped text has been; UINT32_MAX for any other
    Lookahead *lookahead; // NULL with one thread
    Context *context;
    Batch *current;
    const char *prepared_end;
} TokenStream;

// Until stream_close(), which must come on a failure too, the interner
// may be in use on another thread. Its entries can still be read and bound, and intern_copy() is safe.
void stream_open(TokenStream *stream, Context *context, Interner *interner, Source source, uint32_t max_depth);

// The next tokens, good until the next call. The last batch ends in TOKEN_END or TOKEN_ERROR.
const Batch *stream_next(TokenStream *stream);

// Takes the interner back from the other thread, until the next stream_next().
void stream_pause(TokenStream *stream);

// Goes on from an offset in the text, on this thread alone.
void stream_restart(TokenStream *stream, uint32_t offset);

void stream_close(TokenStream *stream, Context *context);

#endif
