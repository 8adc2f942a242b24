// Building and verifying candidates.
#include "driver/reduce/candidates.h"

#include "printer/print.h"

// verify_strictly() names no version before this one unless the syntax is older.
enum { OLDEST_READER_NAMED = 14 };

// The input's warnings have been shown once, and it is no error for a candidate to be invalid.
static void count_candidate_warning(void *data, const Diagnostic *diagnostic) {
    CandidateMaker *maker = data;
    maker->warning_count += diagnostic->severity == SEVERITY_WARNING;
}

// Gives false if the work found something invalid.
static bool run_in_scratch(CandidateMaker *maker, void (*work)(void *data)) {
    context_release(&maker->scratch);
    maker->scratch = (Context){
        .report = count_candidate_warning, .report_data = maker, .thread_limit = maker->context->thread_limit};
    bool has_worked = context_run(&maker->scratch, work, maker);
    if (!has_worked && maker->scratch.is_out_of_memory)
        fail_for_memory(maker->context);
    return has_worked;
}

static Versions find_text_readers(CandidateMaker *maker, Source source) {
    maker->warning_count = 0;
    ReaderRange range = verify_strictly(parse_module(&maker->scratch, source, maker->overrides), NULL);
    return (Versions){range.from.version, range.until.version};
}

static void find_base_readers(void *data) {
    CandidateMaker *maker = data;
    Versions readers = find_text_readers(maker, maker->base);
    maker->readers = maker->readers.from ? maker->readers : readers;
    maker->most_warnings = maker->warning_count;
}

// If no one version reads the input, `readers` stays zero.
void maker_keep_readers(CandidateMaker *maker) {
    if (maker->verification == VERIFY_ALL)
        run_in_scratch(maker, find_base_readers);
}

void maker_set_base(CandidateMaker *maker, Text text) {
    char *copy = context_allocate(maker->context, text.size + READ_SLACK, 1);
    maker->base.text = (Text){memcpy(copy, text.data, text.size), text.size};
    context_free(maker->context, maker->base_copy);
    maker->base_copy = copy;
    maker->overrides = (TargetOverrides){.version = maker->overrides.version}; // the text has the others now
    if (maker->readers.from)
        maker_keep_readers(maker);
}

static void list_base_items(void *data) {
    CandidateMaker *maker = data;
    Module *module = parse_module(&maker->scratch, maker->base, maker->overrides);
    maker->scratch.report = maker->context->report; // for a module that has too many
    maker->scratch.report_data = maker->context->report_data;
    maker->items = list_cut_items(module, maker->rules);
}

IdVector maker_list_items(CandidateMaker *maker) {
    IdVector items = {0};
    if (!run_in_scratch(maker, list_base_items))
        context_abandon(maker->context);
    for (uint32_t i = 0; i < maker->items.count; i++)
        vector_push(maker->context, &items, maker->items.items[i]);
    return items;
}

static bool is_read_by_all_readers(CandidateMaker *maker, Text text) {
    Versions found = find_text_readers(maker, (Source){.name = maker->base.name, .text = text});
    return (found.from <= maker->readers.from || found.from == OLDEST_READER_NAMED) &&
           (found.until >= maker->readers.until || maker->readers.until < OLDEST_READER_NAMED) &&
           maker->warning_count <= maker->most_warnings;
}

static void print_candidate(void *data) {
    CandidateMaker *maker = data;
    Module *module = parse_module(&maker->scratch, maker->base, maker->overrides);
    if (!cut_items(module, maker->rules, maker->kept, maker->item_count))
        return;
    verify_module(module, maker->readers.from ? VERIFY_TYPES : maker->verification);
    Output output = {.context = &maker->scratch};
    print_module(module, &output);
    put_text(&output, (Text){(const char[READ_SLACK]){0}, READ_SLACK});
    Text text = {output.start, output.size - READ_SLACK};
    if (!maker->readers.from || is_read_by_all_readers(maker, text))
        maker->text = text;
}

Text maker_build(CandidateMaker *maker, const uint64_t *kept, uint32_t item_count) {
    maker->kept = kept;
    maker->item_count = item_count;
    maker->text = (Text){0};
    run_in_scratch(maker, print_candidate);
    return maker->text;
}
