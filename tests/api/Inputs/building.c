// building VERSION: builds a program from nothing, for that version of LLVM. building.test says what it prints.
#include "walk.h"

static irtx_module *m;
static irtx_type i32, node, node_pointer;

static irtx_value number(uint64_t value) {
    return irtx_const_int(m, i32, value, 0);
}

static irtx_value call(irtx_value function, const irtx_value *arguments, size_t count) {
    return irtx_build_call(m, irtx_global_get_value_type(m, function), function, arguments, count, NULL);
}

static irtx_value add_constant(irtx_value value) {
    irtx_value variable = irtx_add_global(m, irtx_type_of(m, value), NULL);
    irtx_set_initializer(m, variable, value);
    irtx_set_global_constant(m, variable, 1);
    irtx_set_linkage(m, variable, "private");
    irtx_set_unnamed_address(m, variable, "unnamed_addr");
    return variable;
}

// Adds up a linked list, in a loop with phis.
static irtx_value build_sum(void) {
    irtx_value function = irtx_add_function(m, "sum", irtx_function_type(m, i32, &node_pointer, 1, 0));
    irtx_set_call_conv(m, function, "fastcc");
    irtx_set_visibility(m, function, "hidden");
    irtx_add_attribute(m, function, IRTX_FUNCTION_INDEX, "noinline");
    irtx_add_attribute(m, function, 1, "align 8");
    irtx_add_string_attribute(m, function, IRTX_FUNCTION_INDEX, "frame-pointer", "all");
    irtx_value entry = irtx_append_basic_block(m, function, NULL), exit = irtx_append_basic_block(m, function, NULL);
    irtx_value loop = irtx_insert_basic_block(m, exit, "loop");
    irtx_position_at_end(m, entry);
    irtx_build_br(m, loop);
    irtx_position_at_end(m, loop);
    irtx_value at = irtx_build_phi(m, node_pointer, "at"), before = irtx_build_phi(m, i32, "sum");
    irtx_value item = irtx_build_load(m, i32, irtx_build_struct_gep(m, node, at, 0, NULL), NULL);
    irtx_set_metadata(m, item, "range", irtx_md_node(m, (irtx_value[]){number(1), number(100)}, 2));
    irtx_value sum = irtx_build_add(m, before, item, "sum");
    irtx_value next = irtx_build_load(m, node_pointer, irtx_build_struct_gep(m, node, at, 1, NULL), NULL);
    irtx_build_cond_br(m, irtx_build_icmp(m, "eq", next, irtx_const_null(m, node_pointer), NULL), exit, loop);
    irtx_add_incoming(m, at, irtx_get_param(m, function, 0), entry);
    irtx_add_incoming(m, at, next, loop);
    irtx_add_incoming(m, before, number(0), entry);
    irtx_add_incoming(m, before, sum, loop);
    irtx_position_at_end(m, exit);
    irtx_build_ret(m, sum);
    return function;
}

static irtx_value build_list(void) {
    irtx_value list = irtx_const_null(m, node_pointer);
    for (uint64_t item = 10; item <= 30; item += 10)
        list = add_constant(irtx_const_aggregate(m, node, (irtx_value[]){number(item), list}, 2));
    return list;
}

static irtx_value real_through(const char *type_name, double value) {
    irtx_type type = {0};
    irtx_parse_type(m, type_name, &type);
    irtx_value loaded = irtx_build_load(m, type, add_constant(irtx_const_real(m, type, value)), NULL);
    return (type.id == irtx_float_type(m).id ? irtx_build_fp_ext : irtx_build_fp_trunc)(m, loaded, irtx_double_type(m),
                                                                                        NULL);
}

static void build_main(irtx_value sum) {
    irtx_type i8 = irtx_int8_type(m), string = irtx_pointer_type(m, i8, 0), i128 = irtx_int_type(m, 128);
    irtx_value print = irtx_add_function(m, "printf", irtx_function_type(m, i32, &string, 1, 1)), list = build_list();
    irtx_value function = irtx_add_function(m, "main", irtx_function_type(m, i32, NULL, 0, 0));
    irtx_position_at_end(m, irtx_append_basic_block(m, function, NULL));

    // Where pointers are typed, this needs a bitcast for the store, and one for the load.
    irtx_value slot = irtx_build_alloca(m, irtx_int64_type(m), NULL);
    irtx_build_store(m, irtx_build_not(m, number(0x1234), NULL), slot);
    irtx_value low_byte = irtx_build_zext(m, irtx_build_load(m, irtx_int8_type(m), slot, NULL), i32, NULL);

    irtx_value wide = irtx_const_int_of_string(m, i128, "129127208515966861312"); // 7 << 64
    irtx_value high = irtx_build_trunc(m, irtx_build_lshr(m, wide, irtx_const_int(m, i128, 64, 0), NULL), i32, NULL);
    irtx_value lanes = irtx_const_int(m, irtx_vector_type(m, i32, 4), (uint64_t)-3, 1);
    irtx_value lane = irtx_build_extract_element(m, irtx_build_neg(m, lanes, NULL), number(2), NULL);
    irtx_value word = add_constant(irtx_const_string(m, "unbuilt", 7, 0));
    irtx_value rest = irtx_const_gep(m, i8, word, (irtx_value[]){number(2)}, 1, 1);
    irtx_value code = irtx_get_inline_asm(m, irtx_function_type(m, i32, &i32, 1, 0), "", "=r,0", 1);
    irtx_value same = irtx_build_call(m, irtx_function_type(m, i32, &i32, 1, 0), code, &high, 1, NULL);
    irtx_value total = call(irtx_add_alias(m, irtx_global_get_value_type(m, sum), sum, "total"), &list, 1);
    irtx_set_call_conv(m, total, "fastcc");
    irtx_value arguments[] = {irtx_build_global_string(m, "%d %x %d %d %s %.10f %.17g\n", NULL),
                              total,
                              low_byte,
                              same,
                              lane,
                              rest,
                              real_through("float", 0.1),
                              real_through("x86_fp80", 0.1)};
    call(print, arguments, sizeof arguments / sizeof *arguments);

    irtx_value end = irtx_append_basic_block(m, function, "end");
    irtx_build_indirect_br(m, irtx_block_address(m, end), &end, 1);
    irtx_position_at_end(m, end);
    irtx_build_ret(m, number(0));
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    m = irtx_create();
    irtx_set_llvm(m, (unsigned)strtoul(arguments[1], NULL, 10));
    irtx_set_target(m, "x86_64-linux-gnu", NULL);
    irtx_start_module(m, "built");
    i32 = irtx_int32_type(m);
    node = irtx_struct_create_named(m, "Node");
    node_pointer = irtx_pointer_type(m, node, 0);
    irtx_struct_set_body(m, node, (irtx_type[]){i32, node_pointer}, 2, 0);
    build_main(build_sum());
    irtx_check_module(m);
    write_and_destroy(m);
    return 0;
}
