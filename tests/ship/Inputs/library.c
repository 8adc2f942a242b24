// Uses irtx.h from two threads at once, and then makes each allocation of a job fail in turn.
// Link with -Wl,--wrap for malloc, calloc and realloc.
#include <irtx.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), abort()))
#define CHECK_TEXT(actual, expected) CHECK((actual) && strcmp(actual, expected) == 0)

static const char sample[] = "%S = type { i8, i64 }\n"
                             "@minus = global i8 -2\n"
                             "@text = private constant [13 x i8] c\"immediate: 1\\00\"\n"
                             "@llvm.global.annotations = appending global [1 x { ptr, ptr, ptr, i32 }]\n"
                             "    [{ ptr, ptr, ptr, i32 } { ptr @f, ptr @text, ptr @text, i32 9 }]\n"
                             "define ptr @f(ptr %p, i32) novel {\n"
                             "  %q = getelementptr %S, ptr %p, i32 0, i32 1\n"
                             "  ret ptr %q\n"
                             "}\n"
                             "declare void @g(...)\n";

static void check_functions(irtx_module *module) {
    irtx_function first = irtx_next_function(module, (irtx_function){0}), second = irtx_next_function(module, first);
    CHECK(first.id && first.id == irtx_find_function(module, "f").id && !irtx_next_function(module, second).id);
    CHECK(!irtx_find_function(module, "minus").id && !irtx_find_function(module, "absent").id);
    CHECK_TEXT(irtx_function_name(module, second), "g");
    CHECK(irtx_function_has_body(module, first) && !irtx_function_has_body(module, second));
    CHECK(!irtx_function_is_variadic(module, first) && irtx_function_is_variadic(module, second));
    CHECK(irtx_argument_count(module, first) == 2 && !irtx_argument_type(module, first, 2).id);
    CHECK_TEXT(irtx_argument_name(module, first, 0), "p");
    CHECK(!irtx_argument_name(module, first, 1) && !irtx_function_name(module, (irtx_function){99}));
    CHECK_TEXT(irtx_type_text(module, irtx_argument_type(module, first, 1)), "i32");
    CHECK_TEXT(irtx_type_text(module, irtx_result_type(module, second)), "void");
}

// On i386 System V, a long long in a struct is aligned to 4.
static void check_layout(irtx_module *module) {
    irtx_type type, field;
    uint64_t size = 0, alignment = 0, offset = 0;
    CHECK(!irtx_parse_type(module, "%S", &type) && irtx_field_count(module, type) == 2);
    CHECK(!irtx_type_layout(module, type, &size, &alignment) && size == 12 && alignment == 4);
    CHECK(!irtx_field_layout(module, type, 1, &field, &offset) && offset == 4);
    CHECK_TEXT(irtx_type_text(module, field), "i64");
    const char *field_text = irtx_type_text(module, field);
    CHECK(irtx_type_text(module, field) == field_text);
    CHECK(irtx_field_layout(module, type, 2, &field, &offset) && irtx_parse_type(module, "%absent", &type));
    CHECK(irtx_type_layout(module, type, &size, &alignment));
}

static void check_annotations(irtx_module *module) {
    size_t count = 0;
    const char *json = NULL;
    CHECK(!irtx_read_annotations(module, &count) && count == 1 && !irtx_annotation_at(module, 1));
    const irtx_annotation *annotation = irtx_annotation_at(module, 0);
    CHECK_TEXT(annotation->symbol, "f");
    CHECK_TEXT(annotation->directive, "immediate");
    CHECK(annotation->line == 9 && annotation->index_count == 1 && annotation->indices[0] == 1);
    CHECK(!irtx_read_global(module, "minus", 0, &json) && strcmp(json, "254") == 0);
    CHECK(!irtx_read_global(module, "minus", IRTX_SIGNED, &json) && strcmp(json, "-2") == 0);
    CHECK(irtx_read_global(module, "absent", 0, &json) && !json);
}

static void check_errors(void) {
    const char *text = NULL;
    irtx_module *module = irtx_create();
    CHECK(irtx_verify(module) && irtx_parse(module, "bad.ll", "\n  what", 7) && irtx_print(module, &text, NULL));
    CHECK(irtx_diagnostic_at(module, 1)->line == 2 && irtx_diagnostic_at(module, 1)->column == 3);
    irtx_destroy(module);
    module = irtx_create();
    CHECK(!irtx_parse(module, "bad.ll", "declare internal void @f()", 26) && irtx_run(module, "annotations"));
    CHECK(strstr(irtx_error(module), "bad.ll:1:23: error: ") == irtx_error(module));
    CHECK(!irtx_print(module, &text, NULL) && strstr(text, "internal"));
    irtx_destroy(module);
}

static const char faulty[] = "@a = global i8 0\n@a = global i8 1\n%T = type {\ndefine void @f() {\n  ret i8 0\n}\n";

static void check_checking(void) {
    unsigned first = 1, last = 1;
    irtx_module *module = irtx_create();
    CHECK(irtx_check(module, "bad.ll", faulty, sizeof faulty - 1));
    CHECK(strstr(irtx_error(module), "bad.ll:2:1: error: ") == irtx_error(module));
    const irtx_diagnostic *note = irtx_diagnostic_at(module, 0)->note;
    CHECK(note->severity == IRTX_SEVERITY_NOTE && note->line == 1 && !note->note);
    CHECK(irtx_diagnostic_at(module, 2)->line == 5 && !irtx_diagnostic_at(module, 3) && irtx_verify(module));
    irtx_llvm_versions(module, &first, &last);
    CHECK(!first && !last);
    irtx_destroy(module);
    module = irtx_create();
    CHECK(!irtx_check(module, "good.ll", "declare ptr @f()", 16) && !irtx_run(module, "lint,flatten-gep<layout=e>"));
    irtx_llvm_versions(module, &first, &last);
    CHECK(first == 15 && last >= 23);
    irtx_destroy(module);
    module = irtx_create();
    CHECK(irtx_set_llvm(module, 99) && !irtx_set_llvm(module, 14) && irtx_check(module, NULL, "declare ptr @f()", 16));
    irtx_destroy(module);
}

static const char editable[] = "@text = constant i8 0\n"
                               "@table = constant [1 x ptr] [ptr @text]\n"
                               "define ptr @f(ptr %p) {\n"
                               "  %q = getelementptr i8, ptr %p, i32 1\n"
                               "  ret ptr %q\n"
                               "}\n";

// Whether all went well.
static int edit_and_link(void) {
    const char *text = NULL;
    irtx_module *module = irtx_create(), *linked = irtx_create();
    irtx_parse(module, NULL, editable, sizeof editable - 1);
    irtx_value f = irtx_get_named_function(module, "f"), entry = irtx_get_entry_basic_block(module, f);
    irtx_value address = irtx_get_first_instruction(module, entry);
    irtx_value tail = irtx_split_basic_block(module, irtx_get_next_instruction(module, address), "tail");
    irtx_position_at_start(module, tail);
    irtx_replace_all_uses_with(module, address, irtx_build_alloca(module, irtx_int8_type(module), "q"));
    irtx_instruction_erase_from_parent(module, address);
    irtx_add_attribute(module, f, 1, "align 8");
    irtx_set_call_conv(module, f, "cc42");
    irtx_replace_all_uses_with(module, irtx_get_named_global(module, "text"),
                               irtx_build_global_string(module, "new", NULL));
    irtx_dominates(module, entry, tail);
    irtx_print_value_to_string(module, irtx_get_first_instruction(module, tail));
    irtx_get_source_line(module, f);
    irtx_check_module(module);
    int is_done =
        !irtx_error_count(module) && !irtx_link_modules(linked, &module, 1, 0) && !irtx_print(linked, &text, NULL);
    CHECK(!is_done || strstr(text, "ret ptr %q1"));
    irtx_destroy(module);
    irtx_destroy(linked);
    return is_done;
}

static void *use_library(void *unused) {
    for (int round = 0; round < 20; round++) {
        const char *text = NULL;
        size_t size = 0;
        irtx_module *module = irtx_create();
        CHECK(!irtx_set_target(module, "i686-linux-gnu", NULL) &&
              !irtx_parse(module, "in.ll", sample, sizeof sample - 1));
        CHECK(irtx_diagnostic_at(module, 0)->severity == IRTX_SEVERITY_WARNING && !irtx_diagnostic_at(module, 1));
        check_functions(module);
        check_layout(module);
        check_annotations(module);
        CHECK(!irtx_print(module, &text, &size) && size == strlen(text) && !strstr(text, "datalayout"));
        CHECK(irtx_run(module, "no-such-pass") && !irtx_run(module, "flatten-gep") && !irtx_print(module, &text, NULL));
        CHECK(strstr(text, "getelementptr i8, ptr %p, i32 4"));
        CHECK(irtx_run(module, "extract<func=absent>") && irtx_print(module, &text, NULL));
        irtx_destroy(module);
        check_errors();
        check_checking();
        CHECK(edit_and_link());
    }
    return unused;
}

static _Thread_local long allocations_left = -1;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker fixes these names.
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__wrap_malloc(size_t size) {
    return allocations_left-- ? __real_malloc(size) : NULL;
}
void *__wrap_calloc(size_t count, size_t size) {
    return allocations_left-- ? __real_calloc(count, size) : NULL;
}
void *__wrap_realloc(void *memory, size_t size) {
    return allocations_left-- ? __real_realloc(memory, size) : NULL;
}
// NOLINTEND(bugprone-reserved-identifier)

static void check_exhausted_memory(void) {
    long failures = 0;
    for (long allowed = 0; allowed == 0 || allocations_left < 0; allowed++) {
        const char *text = NULL;
        size_t count = 0;
        allocations_left = allowed;
        irtx_module *module = irtx_create();
        if (irtx_set_target(module, "x86_64-linux-gnu", NULL) || irtx_parse(module, NULL, sample, sizeof sample - 1) ||
            irtx_read_annotations(module, &count) || irtx_run(module, "c-abi,flatten-gep,strip-attributes") ||
            irtx_print(module, &text, NULL)) {
            CHECK(strstr(irtx_error(module), "out of memory"));
            failures++;
        }
        irtx_destroy(module);
        module = irtx_create();
        CHECK(irtx_check(module, NULL, faulty, sizeof faulty - 1));
        irtx_destroy(module);
    }
    for (long allowed = 0; allowed == 0 || allocations_left < 0; allowed++) {
        allocations_left = allowed;
        CHECK(edit_and_link() || allocations_left < 0);
    }
    allocations_left = -1;
    CHECK(failures > 20);
}

int main(void) {
    pthread_t other;
    CHECK_TEXT(irtx_version(), IRTX_VERSION);
    CHECK(pthread_create(&other, NULL, use_library, NULL) == 0);
    use_library(NULL);
    CHECK(pthread_join(other, NULL) == 0);
    check_exhausted_memory();
    return 0;
}
