// Makes random edits of a module, for edits.py to judge.
//
//   edit                                     lists the edits
//   edit FILE VERSION MODE FIRST END FOLDER  makes the cases from FIRST up to END, as FOLDER/NUMBER.ll
//
// In the mode `any`, a case has a few edits and ends at the first that the verifier refuses. In `valid` and `same`, it
// has many, of those that keep the module valid or keep its result, and a builder lasts for several of them.
// For each case it prints, with tabs between: the number, the edits, the promise of the last, the verifier's error if
// it has one, and whether irtx accepts the text when it reads it again.
#include "ir/clone.h"
#include "tests/core/Inputs/edits/editor.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_EDITS = 256, TRIES_FOR_AN_EDIT = 60 };

static const char *const promise_names[] = {"keeps-result",     "keeps-valid", "may-break",
                                            "may-break-unseen", "breaks",      "malforms"};

typedef struct {
    Job job;
    Editor editor;
    Source seed;
    Version version;
    Promise weakest; // of the edits to choose from
    const char *folder;
    unsigned long number;
    const Edit *edits[MOST_EDITS];
    uint32_t edit_count;
} Case;

static void collect_edits(Case *test) {
    const Edit *tables[] = {block_edits,  building_edits,  instruction_edits,
                            global_edits, attribute_edits, metadata_edits};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const Edit *edit = tables[i]; edit->name; edit++)
            if (edit->promise <= test->weakest)
                test->edits[test->edit_count++] = edit;
}

static void finish_function(Editor *editor) {
    if (editor->function)
        builder_finish(&editor->builder);
    editor->function = NULL;
}

static void pick_function(Editor *editor) {
    finish_function(editor);
    while (!editor->function || !editor->function->body)
        editor->function = global_of(editor->module, pick_global(editor, GLOBAL_FUNCTION));
    builder_start(&editor->builder, editor->module, editor->function);
}

// It tries one edit many times, so that those which fit few places are not rare. Then it takes a random one.
static Promise make_edit(Case *test, uint32_t index) {
    Editor *editor = &test->editor;
    for (;; index = pick(editor, test->edit_count)) {
        const Edit *edit = test->edits[index];
        for (int try = 0; try < TRIES_FOR_AN_EDIT; try++) {
            if (!editor->function || !pick(editor, test->weakest == MALFORMS ? 1 : 16))
                pick_function(editor);
            if (edit->make(editor)) {
                printf("%s ", edit->name);
                return edit->promise;
            }
        }
    }
}

static Promise make_edits(Case *test) {
    Editor *editor = &test->editor;
    Promise promise = KEEPS_RESULT;
    if (test->weakest != MALFORMS) {
        for (uint32_t left = 20 + pick(editor, 100); left; left--)
            make_edit(test, pick(editor, test->edit_count));
        finish_function(editor);
        return test->weakest;
    }
    uint32_t index = test->number % test->edit_count; // so each edit has its turn
    for (uint32_t left = PICK(editor, 1, 1, 2, 3); left && promise < BREAKS && is_valid(editor->module); left--) {
        promise = make_edit(test, index);
        index = pick(editor, test->edit_count);
        finish_function(editor);
    }
    return promise;
}

static bool reads_back(const Case *test, const char *path) {
    Job job;
    job_start(&job);
    Module *module = job_parse_valid(&job, job_read(&job, path));
    if (module)
        module->dialect.versions = (Versions){test->version, test->version};
    bool is_accepted = module && is_valid(module);
    context_release(&job.context);
    return is_accepted;
}

static void make_case(void *data) {
    Case *test = data;
    Module *module = job_parse_valid(&test->job, test->seed);
    if (!module)
        fail_test("%s", test->job.error);
    module->dialect.versions = (Versions){test->version, test->version};
    test->editor = (Editor){.module = module, .random = hash_step(hash_step(test->number, 1), 2)};
    printf("%lu\t", test->number);
    Promise promise = make_edits(test);
    builder_free(&test->editor.builder);
    bool is_accepted = is_valid(module);
    printf("\t%s\t%s\t", promise_names[promise], is_accepted ? "" : test->job.error);
    const char *path = arena_format(module->context, "%s/%lu.ll", test->folder, test->number);
    if (promise != MALFORMS)
        write_file(path, printed(module));
    if (is_accepted && !texts_equal(printed(module), printed(module_clone(module->context, module))))
        fail_test("%s: its clone prints differently", path);
    puts(promise != MALFORMS && reads_back(test, path) ? "yes" : "no");
}

int main(int argc, char **argv) {
    Case test = {.weakest = MALFORMS};
    if (argc > 3 && strcmp(argv[3], "any") != 0)
        test.weakest = strcmp(argv[3], "same") == 0 ? KEEPS_RESULT : KEEPS_VALID;
    collect_edits(&test);
    if (argc != 7) {
        for (uint32_t i = 0; i < test.edit_count; i++)
            puts(test.edits[i]->name);
        return argc > 1;
    }
    setvbuf(stdout, NULL, _IONBF, 0); // a crash then shows its case
    test.version = (Version)strtoul(argv[2], NULL, 10);
    test.folder = argv[6];
    for (test.number = strtoul(argv[4], NULL, 10); test.number < strtoul(argv[5], NULL, 10); test.number++) {
        job_start(&test.job);
        test.seed = job_read(&test.job, argv[1]);
        job_run(&test.job, make_case, &test);
        context_release(&test.job.context);
    }
    return 0;
}
