// Replaces each @FILE among the arguments by the words in that file, as LLVM's and GNU's tools do.
#include "driver/command.h"

enum { MOST_RESPONSE_FILES = 1000 }; // one may name itself

typedef struct {
    Context *context;
    VECTOR(char *) arguments;
    unsigned file_count;
} ResponseFiles;

static bool separates_arguments(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

// Quotes hold blanks together, and a backslash takes the next byte as it is.
static char *take_listed_argument(Context *context, const Source *source, size_t *at) {
    Text text = source->text;
    Output word = {.context = context};
    size_t start = *at;
    char quote = 0;
    for (; *at < text.size && (quote || !separates_arguments(text.data[*at])); ++*at) {
        char byte = text.data[*at];
        if (!byte)
            fail(context, "'%s' is no list of arguments: it has a zero byte, as UTF-16 and binary files do",
                 source->name);
        if (byte == '\\' && *at + 1 < text.size)
            put_char(&word, text.data[++*at]);
        else if (quote ? byte == quote : byte == '"' || byte == '\'')
            quote = (char)(quote ? 0 : byte);
        else
            put_char(&word, byte);
    }
    if (quote)
        fail_at(context, source, (uint32_t)start, "this argument has no closing quote");
    return (char *)output_finish(&word).data;
}

static void expand_argument(ResponseFiles *expansion, char *argument) {
    Context *context = expansion->context;
    if (argument[0] != '@') {
        vector_push(context, &expansion->arguments, argument);
        return;
    }
    if (++expansion->file_count > MOST_RESPONSE_FILES)
        fail(context, "'%s' is past the limit of %d files of arguments; does it name itself?", argument,
             MOST_RESPONSE_FILES);
    Source source = read_source(context, argument + 1);
    source.text = without_byte_order_mark(source.text);
    for (size_t at = 0; at < source.text.size; at++)
        if (!separates_arguments(source.text.data[at]))
            expand_argument(expansion, take_listed_argument(context, &source, &at));
}

void expand_response_files(Invocation *invocation) {
    ResponseFiles expansion = {.context = invocation->context};
    for (int i = 0; i < invocation->argument_count; i++)
        expand_argument(&expansion, invocation->arguments[i]);
    invocation->argument_count = (int)expansion.arguments.count;
    vector_push(invocation->context, &expansion.arguments, NULL);
    invocation->arguments = expansion.arguments.items;
}
