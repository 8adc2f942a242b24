// reading FILE: asks about the module in reading.test what copy.c does not.
#include "walk.h"

static irtx_module *m;

static irtx_value local(const char *name) {
    return local_named(m, "f", name);
}

static irtx_value initializer_of(const char *name) {
    return irtx_get_initializer(m, irtx_get_named_global(m, name));
}

static void ask_about_globals(void) {
    irtx_value table = irtx_get_first_global(m), f = irtx_get_named_function(m, "f");
    CHECK(is_text(irtx_get_target(m), "x86_64-unknown-linux-gnu") && !irtx_get_data_layout(m));
    CHECK(is_text(irtx_get_source_file_name(m), "loop.c") && is_text(irtx_get_value_name(m, table), "table"));
    CHECK(is_text(irtx_get_linkage(m, table), "weak_odr") && is_text(irtx_get_visibility(m, table), "hidden"));
    CHECK(is_text(irtx_get_section(m, table), "tables") && is_text(irtx_get_comdat(m, table), "table"));
    CHECK(is_text(irtx_get_unnamed_address(m, table), "unnamed_addr") && irtx_get_alignment(m, table) == 16);
    CHECK(irtx_is_global_constant(m, table) && !irtx_is_thread_local(m, table) && !irtx_get_named_global(m, "f"));
    CHECK(irtx_get_operand(m, irtx_get_named_global_alias(m, "other"), 0) == f && irtx_get_num_uses(m, f) == 2);
    CHECK(irtx_get_user(m, irtx_get_initializer(m, table), 0) == table);
    CHECK(irtx_function_as_value(m, irtx_find_function(m, "f")) == f);
    CHECK(irtx_is_constant(m, f) && irtx_is_constant(m, initializer_of("wide")) && !irtx_is_constant(m, local("n")));

    CHECK(irtx_has_attribute(m, f, IRTX_FUNCTION_INDEX, "nounwind") && !irtx_has_attribute(m, f, 1, "noundef"));
    CHECK(is_text(irtx_get_string_attribute(m, f, IRTX_FUNCTION_INDEX, "target-cpu"), "x86-64"));
    CHECK(irtx_get_attribute_value(m, f, 2, "align") == 8);
    CHECK(irtx_get_attribute_type(m, f, 2, "byval").id == irtx_get_type_by_name(m, "Pair").id);
}

static void ask_about_numbers(void) {
    CHECK(irtx_const_int_get_sext_value(m, initializer_of("small")) == -2);
    CHECK(irtx_const_int_get_zext_value(m, initializer_of("small")) == 254);
    CHECK(is_text(irtx_const_int_get_text(m, initializer_of("wide"), 0), "18446744073709551616"));
    CHECK(irtx_const_real_get_double(m, initializer_of("single")) == (double)0.1f);
    CHECK(irtx_const_real_get_double(m, initializer_of("extended")) == -1.5);
}

static void ask_about_flow(void) {
    irtx_value entry = local("entry"), loop = local("loop"), exit = local("exit"), dead = local("dead");
    irtx_value f = irtx_get_basic_block_parent(m, entry);
    CHECK(irtx_count_basic_blocks(m, f) == 4 && irtx_get_entry_basic_block(m, f) == entry);
    CHECK(irtx_get_num_predecessors(m, loop) == 2 && irtx_get_num_successors(m, loop) == 2);
    CHECK(irtx_get_predecessor(m, loop, 0) == entry && irtx_get_predecessor(m, loop, 1) == loop);
    CHECK(irtx_get_immediate_dominator(m, exit) == loop && !irtx_get_immediate_dominator(m, entry));
    CHECK(!irtx_is_reachable(m, dead) && irtx_dominates(m, exit, dead) && !irtx_dominates(m, dead, exit));
    CHECK(irtx_dominates(m, local("i"), local("next")) && !irtx_dominates(m, local("next"), local("i")));
    CHECK(irtx_get_num_uses(m, local("next")) == 3 && irtx_get_user(m, local("n"), 0) == local("done"));
    CHECK(irtx_has_flag(m, local("next"), "nsw") && !irtx_has_flag(m, local("next"), "nuw"));
}

static void ask_about_places(void) {
    irtx_value next = local("next"), f = irtx_get_named_function(m, "f");
    CHECK(irtx_get_source_line(m, f) == 11 && irtx_get_source_line(m, next) == 16);
    CHECK(irtx_get_debug_loc_line(m, f) == 3 && !irtx_get_debug_loc_line(m, local("done")));
    CHECK(irtx_get_debug_loc_line(m, next) == 4 && irtx_get_debug_loc_column(m, next) == 9);
    CHECK(is_text(irtx_get_debug_loc_filename(m, next), "loop.c"));
    CHECK(is_text(irtx_get_debug_loc_directory(m, next), "/src"));
    CHECK(is_text(irtx_print_value_to_string(m, next), "%next = add nsw i32 %i, 1, !dbg !4"));
    CHECK(is_text(irtx_print_value_to_string(m, initializer_of("small")), "i8 -2"));

    irtx_value unit = irtx_get_named_metadata_operand(m, "llvm.dbg.cu", 0);
    CHECK(is_text(irtx_get_md_node_kind(m, unit), "DICompileUnit") && irtx_is_distinct_md_node(m, unit));
    CHECK(irtx_get_md_number(m, irtx_get_md_field(m, unit, "language")) == 0x0c); // DW_LANG_C99
    CHECK(irtx_get_md_field(m, irtx_get_metadata(m, f, "dbg"), "unit") == unit);
}

static void ask_about_types(void) {
    static const char *const texts[] = {"void",
                                        "metadata",
                                        "label",
                                        "token",
                                        "ptr addrspace(1)",
                                        "void ()",
                                        "i8 (...)",
                                        "%Pair (%Pair, metadata)",
                                        "ptr addrspace(1) ({ i8, ptr addrspace(2) }, <2 x i8>, ...)"};
    irtx_type type = {0};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        CHECK(!irtx_parse_type(m, texts[i], &type) && is_text(irtx_type_text(m, type), texts[i]));
    CHECK(!irtx_parse_type(m, "i32(i32,ptr)", &type));
    CHECK(type.id == irtx_global_get_value_type(m, irtx_get_named_function(m, "f")).id);
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    m = module_from_file(arguments[1]);
    ask_about_globals();
    ask_about_numbers();
    ask_about_types();
    ask_about_flow();
    ask_about_places();
    require_no_error(m);
    irtx_destroy(m);
    return 0;
}
