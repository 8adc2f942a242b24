// With the files of support/, a program of many modules: it counts the words that match a pattern.
#include "support/diagnostic.h"
#include "support/interner.h"
#include "support/json.h"
#include "support/regex.h"

#include <stdio.h>

static void show_error(void *unused, const Diagnostic *diagnostic) {
    (void)unused;
    printf("error: %s\n", diagnostic->message);
}

static void count_words(void *context) {
    Interner words;
    interner_init(&words, context);
    Map counts = {0};
    Regex regex = regex_compile(context, "^(un)?link(er|ed)?$");
    for (Text rest = text_of("the linker linked what no linker would unlink or blink at"); rest.size;) {
        Symbol word = intern_copy(&words, text_split(&rest, ' '));
        map_set(context, &counts, word, map_get(&counts, word) + 1);
    }
    Output output = {.context = context};
    for (Symbol word = 1; word < words.entries.count; word++) {
        Text text = {interner_entry(&words, word)->data, interner_entry(&words, word)->size};
        if (!regex_search(&regex, text))
            continue;
        put_json_string(&output, text);
        put_format(&output, " %u\n", map_get(&counts, word));
    }
    fputs(output_finish(&output).data, stdout);
    regex_compile(context, "(");
}

int main(void) {
    Context context = {.report = show_error};
    return context_run(&context, count_words, &context);
}
