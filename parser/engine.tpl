// The template that Lemon fills with the grammar's tables and actions, one part at each line of two percent signs.
//
// Lemon's own takes one token a call and can recover from errors. This one runs over whole batches with its state
// in registers, and leaves by a jump at the first error, which takes less than half the instructions.
%%
%%
%%
%%

// Fallback tokens, the names of tokens and rules, and destructors: the grammar uses none.
#if 0
%%
%%
%%
%%
%%
#endif

static const YYCODETYPE rule_symbols[] = {
%%
};

// Negated.
static const signed char rule_lengths[] = {
%%
};

// For the rules that end an entity. The next token is there even at the end of a batch, as the lexer holds some back.
#define END_ENTITY (parser->entity_start = token->place)

// Lemon marks the rules that have no action with these.
#define yytestcase(condition)
#define assert(condition)

typedef struct {
    unsigned state;
    YYMINORTYPE minor;
} StackEntry;

_Static_assert(sizeof(YYMINORTYPE) == sizeof(Token), "a larger nonterminal would slow down every shift");

// Lists are left-recursive, so only brackets deepen the stack, by at most nine symbols each.
static size_t stack_size_for(size_t text_size) {
    return (text_size < MAX_NESTING ? text_size : MAX_NESTING) * 10 + 100;
}

static inline unsigned action_on_token(unsigned state, unsigned kind) {
    unsigned at = yy_shift_ofst[state] + kind;
    return yy_lookahead[at] == kind ? yy_action[at] : yy_default[state];
}

static _Noreturn void reject_in_state(Parser *parser, unsigned state, Token token) {
    bool is_expected[TOKEN_COUNT];
    for (unsigned kind = 0; kind < TOKEN_COUNT; kind++)
        is_expected[kind] = action_on_token(state, kind) != YY_ERROR_ACTION;
    reject_token(parser, token, is_expected);
}

// A batch leaves out its TOKEN_ERROR until the text before it has been parsed, so that errors come in order.
static const Token *next_tokens(Parser *parser, const Token **end) {
    if (!parser->bad_token) {
        const Batch *batch = stream_next(&parser->stream);
        parser->bad_token = batch->end[-1].kind == TOKEN_ERROR ? batch->end - 1 : NULL;
        *end = parser->bad_token ? parser->bad_token : batch->end;
        if (batch->first != *end)
            return batch->first;
    }
    if (!parser->stream.lexer.error)
        fail_for_memory(parser->context);
    reject_bad_token(parser, *parser->bad_token);
}

void run_grammar(Parser *parser) {
    if (!parser->stack)
        parser->stack = context_resize(parser->context, NULL, stack_size_for(parser->text_size), sizeof(StackEntry));
    StackEntry *yymsp = parser->stack;
    const Token *batch_end = NULL;
    const Token *token = next_tokens(parser, &batch_end);
    unsigned action = 0;
    for (;;) {
        // An action up to YY_MAX_SHIFT is the state to go to.
        while (action <= YY_MAX_SHIFT) {
            yymsp->state = action;
            if (token == batch_end)
                token = next_tokens(parser, &batch_end);
            prefetch_ahead(token);
            action = action_on_token(action, token->kind);
            if (action > YY_MAX_SHIFTREDUCE)
                break;
            (++yymsp)->minor.yy0 = *token++;
        }
        if (action == YY_ACCEPT_ACTION)
            break;
        if (action == YY_ERROR_ACTION)
            reject_in_state(parser, yymsp->state, *token);
        unsigned rule = action - (action >= YY_MIN_REDUCE ? YY_MIN_REDUCE : YY_MIN_SHIFTREDUCE);
        switch (rule) {
%%
        }
        yymsp += rule_lengths[rule] + 1;
        action = yy_action[yy_reduce_ofst[yymsp[-1].state] + rule_symbols[rule]];
    }
}

// The hooks for a failed parse, a syntax error and acceptance.
%%
%%
%%
