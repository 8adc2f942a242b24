// whole_modules: checks versions and linking, and prints a linked program whose main() returns 42.
#include "walk.h"

static int is_read_by(irtx_module *m, unsigned first, unsigned last) {
    unsigned from = 0, until = 0;
    irtx_llvm_versions(m, &from, &until);
    return from == first && (last ? until == last : until >= 23);
}

// @widen, with `zext nneg`, which came with LLVM 18.
static irtx_module *build_widen(unsigned version) {
    irtx_module *m = irtx_create();
    CHECK(!irtx_set_llvm(m, version) && !irtx_start_module(m, "built"));
    irtx_type i8 = irtx_int8_type(m), i32 = irtx_int32_type(m), pointer = irtx_pointer_type(m, i8, 0);
    irtx_value function = irtx_add_function(m, "widen", irtx_function_type(m, i32, &pointer, 1, 0));
    irtx_position_at_end(m, irtx_append_basic_block(m, function, NULL));
    irtx_value wide = irtx_build_zext(m, irtx_build_load(m, i8, irtx_get_param(m, function, 0), NULL), i32, "wide");
    irtx_set_flag(m, wide, "nneg", 1);
    irtx_build_ret(m, wide);
    require_no_error(m);
    return m;
}

static void try_versions(void) {
    irtx_module *m = build_widen(0);
    CHECK(!irtx_check_module(m) && is_read_by(m, 18, 0));
    CHECK(!irtx_set_flag(m, local_named(m, "widen", "wide"), "nneg", 0));
    CHECK(!irtx_check_module(m) && is_read_by(m, 15, 0));
    CHECK(!irtx_run(m, "downgrade<14>") && !irtx_check_module(m) && strstr(text_of_module(m), "load i8, i8* %0"));
    irtx_destroy(m);

    m = build_widen(14);
    CHECK(irtx_check_module(m) && strstr(irtx_error(m), "'nneg' needs LLVM 18"));
    CHECK(!irtx_set_flag(m, local_named(m, "widen", "wide"), "nneg", 0) && !irtx_check_module(m));
    CHECK(strstr(text_of_module(m), "load i8, i8* %0"));
    irtx_destroy(m);

    // What is downgraded is checked for its new version.
    m = build_widen(22);
    CHECK(!irtx_run(m, "downgrade<16>") && !irtx_check_module(m) && is_read_by(m, 16, 16));
    CHECK(!irtx_set_flag(m, local_named(m, "widen", "wide"), "nneg", 1));
    CHECK(irtx_check_module(m) && strstr(irtx_error(m), "'nneg' needs LLVM 18"));
    irtx_destroy(m);
}

static void try_address_spaces(void) {
    irtx_module *m = module_from_text("gpu.ll", "target datalayout = \"G1\"\n@first = global ptr null\n");
    irtx_add_global(m, irtx_int8_type(m), "usual");
    irtx_add_global_in_address_space(m, irtx_int8_type(m), "local", 3);
    CHECK(!irtx_verify(m) && strstr(text_of_module(m), "@usual = external addrspace(1) global i8"));
    CHECK(strstr(text_of_module(m), "@local = external addrspace(3) global i8"));
    irtx_destroy(m);
}

static void try_checking(void) {
    static const char faulty[] = "define void @f() {\n  ret i8 0\n}\ndefine i8 @g() {\n  ret i8 %absent\n}\n";
    irtx_module *m = irtx_create();
    CHECK(irtx_check(m, "faulty.ll", faulty, sizeof faulty - 1) && irtx_error_count(m) == 2);
    CHECK(irtx_diagnostic_at(m, 0)->line == 2 && irtx_diagnostic_at(m, 1)->line == 5);
    irtx_destroy(m);
}

static irtx_module *try_linking(void) {
    irtx_module *m = module_from_text("main.ll", "@answer = constant i8 42\n"
                                                 "declare i32 @widen(ptr)\n"
                                                 "define i32 @main() {\n"
                                                 "  %result = call i32 @widen(ptr @answer)\n"
                                                 "  ret i32 %result\n"
                                                 "}\n");
    irtx_module *sources[] = {build_widen(0), module_from_text("other.ll", "\n@answer = constant i8 7\n")};
    irtx_value old_main = irtx_get_named_function(m, "main");
    CHECK(irtx_link_modules(m, sources, 2, 0) && strstr(irtx_error(m), "other.ll:2:"));
    CHECK(irtx_is_declaration(m, irtx_get_named_function(m, "widen")) && irtx_get_value_name(m, old_main));
    CHECK(irtx_link_modules(m, &m, 1, 0) && irtx_link_modules(m, sources, 1, 8));

    irtx_module *fresh = irtx_create();
    CHECK(!irtx_link_modules(fresh, (irtx_module *[]){m, sources[1]}, 2, IRTX_LINK_OVERRIDE));
    irtx_value answer = irtx_get_named_global(fresh, "answer");
    CHECK(irtx_const_int_get_zext_value(fresh, irtx_get_initializer(fresh, answer)) == 7);
    CHECK(irtx_get_source_line(fresh, answer) == 2);

    CHECK(!irtx_link_modules(m, sources, 2, IRTX_LINK_ONLY_NEEDED | IRTX_LINK_INTERNALIZE));
    irtx_destroy(sources[0]);
    irtx_destroy(sources[1]);
    CHECK(!irtx_get_value_name(m, old_main));
    CHECK(is_text(irtx_get_linkage(m, irtx_get_named_function(m, "widen")), "internal"));
    CHECK(irtx_get_source_line(m, local_named(m, "main", "result")) == 4);
    CHECK(irtx_get_source_line(m, local_named(m, "widen", "wide")) == 0);
    irtx_destroy(fresh);
    return m;
}

int main(void) {
    try_versions();
    try_address_spaces();
    try_checking();
    irtx_module *linked = try_linking();
    CHECK(!irtx_check_module(linked));
    fputs(text_of_module(linked), stdout);
    irtx_destroy(linked);
    return 0;
}
