// Makes each call of the irtx.h of commit 2cf49fb, through that very header.
#include "2cf49fb/irtx.h"

#include "support.h"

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

int main(void) {
    irtx_module *module = irtx_create();
    CHECK(*irtx_version() && !irtx_set_target(module, "i686-linux-gnu", NULL));
    CHECK(!irtx_parse(module, "in.ll", sample, sizeof sample - 1) && !irtx_verify(module));
    const irtx_diagnostic *warning = irtx_diagnostic_at(module, 0);
    CHECK(warning->severity == IRTX_SEVERITY_WARNING && warning->line == 6 && warning->column == 28);
    CHECK(is_text(warning->file, "in.ll") && strstr(warning->message, "novel") && !irtx_diagnostic_at(module, 1));

    irtx_function f = irtx_next_function(module, (irtx_function){0}), g = irtx_next_function(module, f);
    CHECK(f.id == irtx_find_function(module, "f").id && is_text(irtx_function_name(module, g), "g"));
    CHECK(irtx_function_has_body(module, f) && irtx_function_is_variadic(module, g));
    CHECK(irtx_argument_count(module, f) == 2 && is_text(irtx_argument_name(module, f, 0), "p"));
    CHECK(is_text(irtx_type_text(module, irtx_argument_type(module, f, 1)), "i32"));
    CHECK(is_text(irtx_type_text(module, irtx_result_type(module, g)), "void"));

    irtx_type type, field;
    uint64_t size = 0, alignment = 0, offset = 0;
    CHECK(!irtx_parse_type(module, "%S", &type) && irtx_field_count(module, type) == 2);
    CHECK(!irtx_type_layout(module, type, &size, &alignment) && size == 12 && alignment == 4);
    CHECK(!irtx_field_layout(module, type, 1, &field, &offset) && offset == 4);

    size_t count = 0;
    const char *text = NULL;
    CHECK(!irtx_read_annotations(module, &count) && count == 1);
    const irtx_annotation *annotation = irtx_annotation_at(module, 0);
    CHECK(is_text(annotation->symbol, "f") && annotation->line == 9 && is_text(annotation->directive, "immediate"));
    CHECK(annotation->index_count == 1 && annotation->indices[0] == 1);
    CHECK(!irtx_read_global(module, "minus", IRTX_SIGNED, &text) && is_text(text, "-2"));

    CHECK(irtx_run(module, "no-such-pass") == IRTX_ERROR && strstr(irtx_error(module), "no-such-pass"));
    CHECK(!irtx_run(module, "flatten-gep") && !irtx_print(module, &text, NULL));
    CHECK(strstr(text, "getelementptr i8, ptr %p, i32 4") && is_text(irtx_function_name(module, f), "f"));
    irtx_destroy(module);
    return 0;
}
