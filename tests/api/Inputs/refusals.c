// refusals: wrong and stale handles and ill-typed edits are errors, which change nothing. What only the verifier
// finds is reported as the caller's, with its place.
#include "walk.h"

static const char sample[] = "@counter = global i32 0\n"
                             "@unused = global [2 x i32] zeroinitializer\n"
                             "define i32 @f(i32 %x, ptr %p) {\n"
                             "entry:\n"
                             "  %sum = add i32 %x, 1\n"
                             "  %spare = load i32, ptr @counter\n"
                             "  br label %exit\n"
                             "exit:\n"
                             "  %merged = phi i32 [ %sum, %entry ]\n"
                             "  ret i32 %merged\n"
                             "}\n"
                             "define void @g(i32 %y) {\n"
                             "start:\n"
                             "  ret void\n"
                             "}\n";

static irtx_module *m;
static char *text_before;
static size_t errors_before;

static void remember_state(void) {
    text_before = strdup(text_of_module(m));
    errors_before = irtx_error_count(m);
}

static int was_refused(const char *reason) {
    int has_reason = strstr(irtx_error(m), reason) != NULL;
    if (!has_reason)
        fprintf(stderr, "the error is: %s\n", irtx_error(m));
    int is_as_before = is_text(text_of_module(m), text_before);
    free(text_before);
    return irtx_error_count(m) == errors_before + 1 && has_reason && is_as_before;
}

#define GIVES_NONE(call, reason) (remember_state(), CHECK(!(call)), CHECK(was_refused(reason)))
#define FAILS(call, reason) GIVES_NONE((call) != IRTX_ERROR, reason)

static irtx_value in_f(const char *name) {
    return local_named(m, "f", name);
}

static void try_wrong_handles(void) {
    irtx_module *twin = module_from_text("sample.ll", sample);
    GIVES_NONE(irtx_get_value_name(m, irtx_get_first_function(twin)), "no value of the module");
    GIVES_NONE(irtx_const_null(m, irtx_int32_type(twin)), "no type of the module");
    GIVES_NONE(irtx_get_num_operands(m, in_f("sum") + 16), "no value of the module");
    GIVES_NONE(irtx_get_first_instruction(m, 0), "expected a block, but the handle is 0");
    GIVES_NONE(irtx_get_first_instruction(m, in_f("sum")), "expected a block");
    GIVES_NONE(irtx_get_operand(m, in_f("sum"), 2), "there is no operand 2");
    GIVES_NONE(irtx_dominates(m, in_f("x"), local_named(m, "g", "y")), "different functions");
    FAILS(irtx_run(m, NULL), "expected a string");
    irtx_destroy(twin);
}

static void try_stale_handles(void) {
    irtx_value spare = in_f("spare"), unused = irtx_get_named_global(m, "unused"), y = local_named(m, "g", "y");
    irtx_value address = irtx_const_cast(m, IRTX_PTRTOINT, unused, irtx_int64_type(m));
    irtx_value f = irtx_get_named_function(m, "f"), sum = in_f("sum");
    CHECK(!irtx_instruction_erase_from_parent(m, spare) && !irtx_delete_global(m, unused));
    CHECK(!irtx_position_at_end(m, local_named(m, "g", "start")));
    CHECK(!irtx_delete_function_body(m, irtx_get_named_function(m, "g")));
    FAILS(irtx_instruction_erase_from_parent(m, spare), "stale");
    GIVES_NONE(irtx_get_initializer(m, unused), "stale");
    GIVES_NONE(irtx_get_num_operands(m, address), "stale");
    GIVES_NONE(irtx_get_param_parent(m, y), "stale");
    GIVES_NONE(irtx_build_ret_void(m), "no insertion point");
    CHECK(!irtx_run(m, "strip-debug") && is_text(irtx_get_value_name(m, f), "f"));
    GIVES_NONE(irtx_get_value_name(m, sum), "from before irtx_run()");
}

static void try_ill_typed_edits(void) {
    irtx_type i32 = irtx_int32_type(m), i64 = irtx_int64_type(m);
    irtx_value x = in_f("x"), p = in_f("p"), sum = in_f("sum"), wide = irtx_const_int(m, i64, 1, 0);
    irtx_value f = irtx_get_named_function(m, "f"), counter = irtx_get_named_global(m, "counter");
    CHECK(!irtx_position_before(m, sum));
    GIVES_NONE(irtx_build_add(m, x, wide, NULL), "i64");
    GIVES_NONE(irtx_build_fadd(m, x, x, NULL), "fadd");
    GIVES_NONE(irtx_build_zext(m, wide, i32, NULL), "zext");
    GIVES_NONE(irtx_build_load(m, i32, x, NULL), "pointer");
    GIVES_NONE(irtx_build_icmp(m, "olt", x, x, NULL), "'olt' is not a predicate");
    GIVES_NONE(irtx_build_cond_br(m, x, in_f("exit"), in_f("exit")), "i1");
    GIVES_NONE(irtx_build_br(m, x), "needs a block");
    GIVES_NONE(irtx_build_ret(m, p), "ptr");
    GIVES_NONE(irtx_build_call(m, irtx_global_get_value_type(m, f), f, &x, 1, NULL), "argument");
    GIVES_NONE(irtx_build_call(m, irtx_global_get_value_type(m, f), f, (irtx_value[]){p, x}, 2, NULL), "argument");
    GIVES_NONE(irtx_build_add(m, x, local_named(m, "g", "y"), NULL), "belongs to '@g'");
    irtx_value node = irtx_md_node(m, NULL, 0);
    GIVES_NONE(irtx_build_freeze(m, node, NULL), "only a call can have metadata");
    FAILS(irtx_set_operand(m, in_f("spare"), 0, in_f("exit")), "not a block");
    GIVES_NONE(irtx_add_function(m, "counter", irtx_global_get_value_type(m, f)), "'@counter' is taken");
    GIVES_NONE(irtx_array_type(m, irtx_void_type(m), 1).id, "void");
    GIVES_NONE(irtx_const_real(m, i32, 1.5), "i32");
    FAILS(irtx_set_operand(m, sum, 1, wide), "i64");
    FAILS(irtx_replace_all_uses_with(m, sum, p), "expected a value of the type 'i32', not 'ptr'");
    FAILS(irtx_add_incoming(m, in_f("merged"), wide, in_f("entry")), "not 'i64'");
    FAILS(irtx_set_initializer(m, counter, wide), "not 'i64'");
    FAILS(irtx_set_flag(m, sum, "exact", 1), "exact");
    FAILS(irtx_set_alignment(m, counter, 3), "power of two");
    FAILS(irtx_add_attribute(m, f, 1, "noinline"), "noinline");
    FAILS(irtx_add_attribute(m, f, 1, "\"key\" noundef"), "expected one attribute");
    FAILS(irtx_add_attribute(m, f, 3, "noundef"), "from -1 to 2");
    FAILS(irtx_instruction_erase_from_parent(m, sum), "sample.ll:9:");
    FAILS(irtx_delete_global(m, counter), "sample.ll:6:");
    FAILS(irtx_delete_basic_block(m, in_f("exit")), "sample.ll:7:");
}

static void try_wrong_texts(void) {
    static const char *const types[] = {"i8 (",     "i8 (i8,)", "i8 (..., i8)", "(i8)",     "i8 (void)",    "i8 () ()",
                                        "i8 (i8))", "i8 (\")",  "i8 (), i8",    "i8 (), 3", "[2 x i8]) (i8"};
    irtx_value f = irtx_get_named_function(m, "f");
    irtx_type type;
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        FAILS(irtx_parse_type(m, types[i], &type), "error: ");
    FAILS(irtx_set_call_conv(m, f, "slowcc"), "not a calling convention");
    FAILS(irtx_set_call_conv(m, f, "cc1024"), "calling convention");
    FAILS(irtx_set_call_conv(m, f, "cc7 noundef"), "not a calling convention");
}

static void try_deep_nesting(void) {
    irtx_type type = irtx_int8_type(m);
    irtx_value pointer = irtx_get_named_global(m, "counter"), one = irtx_const_int(m, type, 1, 0);
    for (irtx_value next; (next = irtx_const_gep(m, type, pointer, &one, 1, 0));)
        pointer = next;
    GIVES_NONE(irtx_const_gep(m, type, pointer, &one, 1, 0), "1000 levels");
    for (irtx_type next; (next = irtx_array_type(m, type, 1)).id;)
        type = next;
    GIVES_NONE(irtx_array_type(m, type, 1).id, "1000 levels");
    CHECK(!irtx_verify(m));
}

static void try_invalid_modules(void) {
    irtx_value block = irtx_append_basic_block(m, irtx_get_named_function(m, "f"), "open");
    FAILS(irtx_run(m, "globaldce"), "sample.ll: error: the edited module is not valid: in '@f', block '%open': ");
    CHECK(!irtx_delete_basic_block(m, block) && !irtx_verify(m));

    irtx_position_before(m, in_f("spare"));
    irtx_value early = irtx_build_neg(m, in_f("merged"), NULL);
    FAILS(irtx_verify(m), "not valid: in '@f', block '%entry', instruction 2 ('sub'): ");
    CHECK(!irtx_instruction_erase_from_parent(m, early) && !irtx_verify(m));

    irtx_type type;
    irtx_parse_type(m, "void (metadata)", &type);
    irtx_value node = irtx_md_node(m, NULL, 0);
    irtx_value call = irtx_build_call(m, type, irtx_add_function(m, "llvm.novel", type), &node, 1, NULL);
    CHECK(!irtx_verify(m) && !irtx_add_string_attribute(m, call, 1, "key", NULL));
    FAILS(irtx_verify(m), "('call'): an argument that is metadata cannot have attributes");
    CHECK(!irtx_instruction_erase_from_parent(m, call));

    CHECK(!irtx_set_operand(m, in_f("sum"), 0, in_f("spare")));
    FAILS(irtx_verify(m), "sample.ll:5:");
    CHECK(strstr(irtx_error(m), "the edited module is not valid"));
    CHECK(!irtx_set_operand(m, in_f("sum"), 0, in_f("x")) && !irtx_verify(m));
}

int main(void) {
    void (*const trials[])(void) = {try_wrong_handles, try_stale_handles, try_ill_typed_edits,
                                    try_wrong_texts,   try_deep_nesting,  try_invalid_modules};
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) {
        m = module_from_text("sample.ll", sample);
        trials[i]();
        irtx_destroy(m);
    }
    return 0;
}
