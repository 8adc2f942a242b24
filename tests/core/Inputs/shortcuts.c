// shortcuts FILE...: each text, and seeded mutants of it, must give the same diagnostics and the same module with the
// parser's shortcuts as with the grammar alone. Prints how many of the files were valid.
#include "ir/verify/verify.h"
#include "parser/parse.h"
#include "support/log.h"
#include "support/output.h"
#include "tests/core/Inputs/harness.h"

#include <stdio.h>

enum { MUTANTS_OF_A_FILE = 24, LONGEST_MUTATED = 64 << 10 };

typedef struct {
    Context context;
    Source source;
    TargetOverrides overrides;
    Output *record;
} Reading;

static void record_diagnostic(void *data, const Diagnostic *diagnostic) {
    for (; diagnostic; diagnostic = diagnostic->notes)
        put_format(((Reading *)data)->record, "%u:%u: %s\n", diagnostic->line, diagnostic->column, diagnostic->message);
}

static void read_and_record(void *data) {
    Reading *reading = data;
    const Module *module = parse_module(&reading->context, reading->source, reading->overrides);
    if (reading->context.log) {
        verify_strictly(module, NULL);
        return;
    }
    verify_module(module, VERIFY_ALL);
    put_text(reading->record, printed(module));
}

// What plain irtx and `irtx check` make of a text.
static Text outcome(Context *context, Source source, bool uses_grammar_alone) {
    Output record = {.context = context};
    Reading reading = {.source = source, .overrides = {.uses_grammar_alone = uses_grammar_alone}, .record = &record};
    reading.context = (Context){.report = record_diagnostic, .report_data = &reading};
    context_run(&reading.context, read_and_record, &reading);
    context_run_logged(&reading.context, read_and_record, &reading);
    context_release(&reading.context);
    return output_finish(&record);
}

static bool ends_word(char character) {
    return strchr(" \n,()[]{}*", character);
}

// A word or a punctuation mark.
static Text random_word(Text text, uint64_t *seed) {
    *seed = hash_step(*seed, 1);
    const char *start = text.data + *seed % text.size, *end = start + 1;
    while (!ends_word(*start) && start > text.data && !ends_word(start[-1]))
        start--;
    while (!ends_word(*start) && !ends_word(*end))
        end++;
    return (Text){start, (size_t)(end - start)};
}

// One word goes, or another stands before it or in its place.
static Text mutant(Context *context, Text text, uint64_t seed) {
    unsigned kind = seed % 3;
    Text old = random_word(text, &seed), other = random_word(text, &seed);
    const char *rest = old.data + (kind == 1 ? 0 : old.size);
    Output output = {.context = context};
    put_text(&output, (Text){text.data, (size_t)(old.data - text.data)});
    put_text(&output, kind ? other : text_of(""));
    put_string(&output, kind == 1 ? " " : "");
    put_text(&output, (Text){rest, (size_t)(text.data + text.size - rest)});
    char *copy = context_allocate(context, output.size + READ_SLACK, 1);
    return (Text){memcpy(copy, output.start, output.size), output.size};
}

typedef struct {
    Job job;
    Source source;
} Comparison;

static void compare_outcomes(void *data) {
    Comparison *comparison = data;
    Context *context = &comparison->job.context;
    Source source = comparison->source;
    unsigned count = source.text.size && source.text.size < LONGEST_MUTATED ? MUTANTS_OF_A_FILE : 0;
    for (unsigned seed = 0; seed <= count; seed++) {
        source.text = seed ? mutant(context, comparison->source.text, seed) : source.text;
        Text quick = outcome(context, source, false), slow = outcome(context, source, true);
        if (!texts_equal(quick, slow))
            fail_test("%s, mutant %u: the shortcuts give\n%.2000s\nand the grammar\n%.2000s", source.name, seed,
                      quick.data, slow.data);
    }
}

int main(int argc, char **argv) {
    unsigned count = 0;
    for (int i = 1; i < argc; i++) {
        Comparison comparison;
        job_start(&comparison.job);
        comparison.source = job_read(&comparison.job, argv[i]);
        job_run(&comparison.job, compare_outcomes, &comparison);
        count += job_parse_valid(&comparison.job, comparison.source) != NULL;
        context_release(&comparison.job.context);
    }
    printf("%u\n", count);
    return 0;
}
