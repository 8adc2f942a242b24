// Finds the globals that assembly names in its text. irtx does not parse assembly, so any word may be one.
#include "passes/extract/extract.h"

typedef struct {
    Reach *kept;
    VECTOR(char) marked; // '\1', which says that a name is not to be mangled, and then the word in hand
} AssemblyScanner;

static bool is_assembly_name_byte(char byte) {
    return (unsigned)((byte | 32) - 'a') < 26 || (unsigned)(byte - '0') < 10 || byte == '_' || byte == '.' ||
           (byte & 0x80);
}

// The word may have the '_' that some targets put in front of a name. Inline assembly writes a '$' twice.
static void keep_assembly_word(AssemblyScanner *scanner, Text word, bool halves_dollars) {
    const Module *module = scanner->kept->module;
    scanner->marked.count = 0;
    vector_push(module->context, &scanner->marked, '\1');
    for (size_t i = 0; i < word.size; i++) {
        vector_push(module->context, &scanner->marked, word.data[i]);
        i += halves_dollars && word.data[i] == '$' && i + 1 < word.size && word.data[i + 1] == '$';
    }
    size_t most_skipped = text_starts_with(word, "_") ? 2 : 1;
    for (size_t skip = 0; skip <= most_skipped && skip < scanner->marked.count; skip++)
        reach_add(scanner->kept,
                  global_find(module, (Text){scanner->marked.items + skip, scanner->marked.count - skip}));
}

static void keep_either_spelling(AssemblyScanner *scanner, Text word) {
    keep_assembly_word(scanner, word, false);
    if (memchr(word.data, '$', word.size))
        keep_assembly_word(scanner, word, true);
}

// A '$' may be part of a name, or mark the name after it as an immediate.
static void keep_assembly_words(AssemblyScanner *scanner, Text text, bool takes_dollars) {
    for (size_t start = 0, end = 0; start < text.size; start = ++end) {
        while (end < text.size && (is_assembly_name_byte(text.data[end]) || (takes_dollars && text.data[end] == '$')))
            end++;
        Text word = {text.data + start, end - start};
        if (word.size)
            keep_either_spelling(scanner, word);
        while (word.size > 1 && word.data[0] == '$' && word.data[1] == '$')
            word = (Text){word.data + 1, word.size - 1};
        if (word.size > 1 && word.data[0] == '$')
            keep_either_spelling(scanner, (Text){word.data + 1, word.size - 1});
    }
}

void extract_keep_assembly_names(Reach *kept, Symbol assembly) {
    AssemblyScanner scanner = {.kept = kept};
    Text text = symbol_text(kept->module, assembly);
    keep_assembly_words(&scanner, text, false);
    keep_assembly_words(&scanner, text, true);
    // Any other name stands in quotes.
    for (text_split(&text, '"'); text.size;)
        keep_either_spelling(&scanner, text_split(&text, '"'));
    vector_free(kept->module->context, &scanner.marked);
}
