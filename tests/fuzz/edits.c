// Edits a module at random, and holds the library to its promises. A call that fails must leave the text as it was.
// Users, predecessors and dominators must be those that a slow search of the operands finds. A module that verifies
// must print as a text that does.
#include "tests/fuzz/edits.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PICK(array) (array)[below(e, COUNT(array))]
#define PROMISE(condition) ((condition) ? (void)0 : break_promise(e, #condition))

enum { MOST_VALUES = 512, MOST_BLOCKS = 32, LIST_SIZE = 4 };

// A value, and what it was when it was seen.
typedef struct {
    irtx_value value, function;
    irtx_value_kind kind;
    irtx_opcode opcode;
    irtx_type type;
} Seen;

typedef struct {
    irtx_module *m;
    uint64_t state;
    Seen values[MOST_VALUES]; // all that were ever seen, so some are stale
    size_t value_count;
    irtx_value here; // the function of the insertion point
    irtx_value foreign, list[LIST_SIZE], other_list[LIST_SIZE];
    irtx_type foreign_type, types[LIST_SIZE];
    size_t step;
} Editor;

static const char *printed_text(Editor *e) {
    const char *text = NULL;
    return irtx_print(e->m, &text, NULL) == IRTX_OK ? text : "";
}

static _Noreturn void break_promise(Editor *e, const char *promise) {
    fprintf(stderr, "after edit %zu, this does not hold: %s\nlast error: %s\n", e->step, promise, irtx_error(e->m));
    fprintf(stderr, "%s\n", printed_text(e));
    abort();
}

static size_t below(Editor *e, size_t limit) {
    e->state = e->state * 6364136223846793005u + 1442695040888963407u;
    return (size_t)(e->state >> 33) % (limit ? limit : 1);
}

static irtx_value function_of(irtx_module *m, irtx_value value, irtx_value_kind kind) {
    if (kind == IRTX_ARGUMENT)
        return irtx_get_param_parent(m, value);
    if (kind == IRTX_INSTRUCTION || kind == IRTX_DBG_RECORD)
        return irtx_get_basic_block_parent(m, irtx_get_instruction_parent(m, value));
    return kind == IRTX_BASIC_BLOCK ? irtx_get_basic_block_parent(m, value) : 0;
}

static irtx_value keep(Editor *e, irtx_value value) {
    irtx_module *m = e->m;
    irtx_value_kind kind = irtx_get_value_kind(m, value);
    if (kind)
        e->values[e->value_count < MOST_VALUES ? e->value_count++ : below(e, MOST_VALUES)] = (Seen){
            value, function_of(m, value, kind), kind, irtx_get_instruction_opcode(m, value), irtx_type_of(m, value)};
    return value;
}

// Mostly a value whose kind is from `first` to `last`, that has `type` and `opcode` unless those are none, and that is
// not local to another function than that of the insertion point.
static irtx_value choose_with(Editor *e, irtx_value_kind first, irtx_value_kind last, irtx_type type,
                              irtx_opcode opcode) {
    size_t start = below(e, e->value_count);
    irtx_value value = e->values[start].value;
    if (!below(e, 24))
        return PICK(((irtx_value[]){value, value, value, 0, e->foreign, value + 16, ~value}));
    for (size_t i = 0; i < e->value_count; i++) {
        const Seen *seen = &e->values[(start + i) % e->value_count];
        if (seen->kind < first || seen->kind > last || (type.id && seen->type.id != type.id) ||
            (opcode && seen->opcode != opcode))
            continue;
        value = seen->value;
        if (!seen->function || !e->here || seen->function == e->here)
            break;
    }
    return value;
}

static irtx_value choose(Editor *e, irtx_value_kind first, irtx_value_kind last, irtx_type type) {
    return choose_with(e, first, last, type, IRTX_NO_OPCODE);
}
static irtx_value of_kind(Editor *e, irtx_value_kind kind) {
    return choose(e, kind, kind, (irtx_type){0});
}
static irtx_value of_type(Editor *e, irtx_type type) {
    return type.id && !below(e, 3) ? irtx_const_null(e->m, type) : choose(e, IRTX_ARGUMENT, IRTX_MD_STRING, type);
}
static irtx_value any_constant(Editor *e, irtx_type type) {
    return choose(e, IRTX_GLOBAL_VARIABLE, IRTX_CONSTANT_PTR_AUTH, type);
}

static irtx_value with_opcode(Editor *e, irtx_opcode opcode) {
    return choose_with(e, IRTX_INSTRUCTION, IRTX_INSTRUCTION, (irtx_type){0}, opcode);
}

static irtx_type any_type(Editor *e) {
    switch (below(e, 8)) {
    case 0:
        return below(e, 4) ? irtx_double_type(e->m) : e->foreign_type;
    case 1:
    case 2:
        return irtx_int_type(e->m, PICK(((uint32_t[]){1, 8, 32, 32, 64, 128})));
    case 3:
        return irtx_global_get_value_type(e->m, choose(e, IRTX_GLOBAL_VARIABLE, IRTX_FUNCTION, (irtx_type){0}));
    case 4:
        return PICK(e->types);
    default:
        return irtx_type_of(e->m, of_type(e, (irtx_type){0}));
    }
}

static const char *any_name(Editor *e) {
    return PICK(((const char *[]){NULL, NULL, "", "x", "x1", "f", "0", "a \"b\"\n", "entry", "llvm.trap"}));
}
static const char *any_ordering(Editor *e) {
    return PICK(((const char *[]){"seq_cst", "seq_cst", "acquire", "monotonic", "release", NULL, "add"}));
}

static irtx_value any_pointer(Editor *e) {
    irtx_value value = 0;
    for (int tries = 0;
         tries < 8 && (!value || irtx_get_type_kind(e->m, irtx_type_of(e->m, value)) != IRTX_POINTER_TYPE); tries++)
        value = of_type(e, (irtx_type){0});
    return value;
}

// What one edit may take. They are drawn in advance, so that their errors are not taken for the edit's.
typedef struct {
    irtx_value value, like, inst, like_inst, block, other_block, pointer, function, global, constant, condition, number;
    irtx_value phi, incoming, switch_inst, node, owner, operand, replacement, initializer;
    irtx_type type, function_type;
    size_t count, index, argument_count;
    irtx_value arguments[LIST_SIZE];
} Choices;

static Choices draw_choices(Editor *e) {
    irtx_module *m = e->m;
    Choices c = {.count = below(e, LIST_SIZE), .index = below(e, 3), .type = any_type(e)};
    c.value = of_type(e, (irtx_type){0});
    c.like = of_type(e, irtx_type_of(m, c.value));
    c.inst = of_kind(e, below(e, 16) ? IRTX_INSTRUCTION : IRTX_DBG_RECORD);
    c.like_inst = of_type(e, irtx_type_of(m, c.inst));
    c.operand = of_type(e, irtx_type_of(m, irtx_get_operand(m, c.inst, c.index)));
    c.block = of_kind(e, IRTX_BASIC_BLOCK);
    c.other_block = of_kind(e, IRTX_BASIC_BLOCK);
    c.pointer = any_pointer(e);
    c.function = of_kind(e, IRTX_FUNCTION);
    c.global = choose(e, IRTX_GLOBAL_VARIABLE, IRTX_FUNCTION, (irtx_type){0});
    c.replacement = any_constant(e, irtx_type_of(m, c.global));
    c.initializer = any_constant(e, irtx_global_get_value_type(m, c.global));
    c.constant = any_constant(e, (irtx_type){0});
    c.condition = of_type(e, irtx_int_type(m, 1));
    c.number = irtx_const_int(m, irtx_int_type(m, 32), below(e, 5), false);
    c.phi = with_opcode(e, IRTX_PHI);
    c.incoming = of_type(e, irtx_type_of(m, c.phi));
    c.switch_inst = with_opcode(e, IRTX_SWITCH);
    c.node = of_kind(e, IRTX_MD_NODE);
    c.owner = below(e, 2) ? c.function : with_opcode(e, IRTX_CALL);
    c.function_type = irtx_global_get_value_type(m, c.function);
    c.argument_count = irtx_count_param_types(m, c.function_type) % (LIST_SIZE + 1);
    for (size_t i = 0; i < LIST_SIZE; i++) {
        c.arguments[i] = of_type(e, irtx_get_param_type(m, c.function_type, i));
        e->list[i] = below(e, 3) ? irtx_const_int(m, irtx_int_type(m, 32), i, false) : any_constant(e, (irtx_type){0});
        e->other_list[i] = of_kind(e, IRTX_BASIC_BLOCK);
    }
    return c;
}

static irtx_value build_at_random(Editor *e, const Choices *c) {
    irtx_module *m = e->m;
    const char *name = any_name(e), *ordering = any_ordering(e);
    switch (below(e, 32)) {
    case 0:
        return below(e, 2) ? irtx_build_ret(m, c->value) : irtx_build_ret_void(m);
    case 1:
        return below(e, 2) ? irtx_build_br(m, c->block) : irtx_build_cond_br(m, c->condition, c->block, c->other_block);
    case 2:
        return irtx_build_switch(m, c->number, c->block, e->list, e->other_list, c->count);
    case 3:
        return irtx_build_indirect_br(m, c->pointer, e->other_list, c->count);
    case 4:
        return below(e, 2) ? irtx_build_resume(m, c->value) : irtx_build_unreachable(m);
    case 5:
        return irtx_build_cast(m, (irtx_opcode)(IRTX_TRUNC + below(e, 15)), c->value, c->type, name);
    case 6:
        return (below(e, 2) ? irtx_build_neg : irtx_build_not)(m, c->value, name);
    case 7:
        return (below(e, 2) ? irtx_build_fneg : irtx_build_freeze)(m, c->value, name);
    case 8:
        return (below(e, 2) ? irtx_build_icmp : irtx_build_fcmp)(m, c->count ? "ult" : ordering, c->value, c->like,
                                                                 name);
    case 9:
        return irtx_build_select(m, c->condition, c->value, c->like, name);
    case 10:
        return irtx_build_phi(m, c->type, name);
    case 11:
        return c->count ? irtx_build_alloca(m, c->type, name) : irtx_build_array_alloca(m, c->type, c->value, name);
    case 12:
        return irtx_build_load(m, c->type, c->pointer, name);
    case 13:
        return irtx_build_store(m, c->value, c->pointer);
    case 14:
        return irtx_build_gep(m, c->type, c->pointer, e->list, c->count, name);
    case 15:
        return irtx_build_struct_gep(m, c->type, c->pointer, (uint32_t)c->index, name);
    case 16:
        return c->count ? irtx_build_atomic_rmw(m, "xchg", c->pointer, c->value, ordering, name)
                        : irtx_build_fence(m, ordering);
    case 17:
        return irtx_build_atomic_cmpxchg(m, c->pointer, c->value, c->like, "seq_cst", ordering, name);
    case 18:
        return irtx_build_extract_value(m, c->value, (uint32_t)c->index, name);
    case 19:
        return irtx_build_insert_value(m, c->value, c->number, (uint32_t)c->index, name);
    case 20:
        return c->count ? irtx_build_extract_element(m, c->value, c->number, name)
                        : irtx_build_insert_element(m, c->value, c->number, c->number, name);
    case 21:
        return irtx_build_shuffle_vector(m, c->value, c->like, c->constant, name);
    case 22:
    case 23:
        return irtx_build_call(m, c->function_type, c->count ? c->function : c->pointer, c->arguments,
                               c->argument_count, name);
    case 24:
        return irtx_build_invoke(m, c->function_type, c->function, c->arguments, c->argument_count, c->block,
                                 c->other_block, name);
    case 25:
        return c->index ? irtx_build_va_arg(m, c->pointer, c->type, name)
                        : irtx_build_landing_pad(m, c->type, e->list, c->count, true, name);
    case 26:
    case 27:
        return irtx_build_clone(m, c->inst, name);
    default:
        return irtx_build_bin_op(m, (irtx_opcode)(IRTX_ADD + below(e, 19)), c->value, c->like, name);
    }
}

static irtx_value make_at_random(Editor *e, const Choices *c) {
    irtx_module *m = e->m;
    switch (below(e, 20)) {
    case 0:
        return irtx_const_int_of_string(m, c->type, PICK(((const char *[]){"-1", "36893488147419103232", "1x", ""})));
    case 1:
        return irtx_const_real(m, c->type, PICK(((double[]){0.1, -1e300, 5e-324, 1.0})));
    case 2:
        return (below(e, 2) ? irtx_get_undef : irtx_get_poison)(m, c->type);
    case 3:
        return irtx_const_aggregate(m, c->type, e->list, c->count);
    case 4:
        return irtx_const_cast(m, (irtx_opcode)(IRTX_PTRTOINT + below(e, 6)), c->global, c->type);
    case 5:
    case 6:
        return irtx_const_gep(m, c->type, c->global, e->list, c->count, (int)c->index);
    case 7:
        return irtx_block_address(m, c->block);
    case 8:
        return irtx_get_inline_asm(m, c->function_type, "nop", "", true);
    case 9:
        return irtx_build_global_string(m, any_name(e), "text");
    case 10:
        return irtx_add_function(m, any_name(e), c->count ? c->function_type : c->type);
    case 11:
        return irtx_add_global_in_address_space(m, c->type, any_name(e), !c->count);
    case 12:
        return irtx_add_alias(m, c->type, c->global, any_name(e));
    case 13:
        return irtx_md_node(m, (irtx_value[]){c->constant, c->node, irtx_md_string(m, "a\0b", 3)}, c->count);
    case 14:
        return irtx_md_location(m, 1, PICK(((uint32_t[]){1, 70000})), c->node, 0);
    case 15:
        return irtx_append_basic_block(m, c->function, any_name(e));
    case 16:
        return irtx_insert_basic_block(m, c->block, any_name(e));
    default:
        return irtx_split_basic_block(m, c->inst, any_name(e));
    }
}

static bool make_type_at_random(Editor *e, const Choices *c) {
    irtx_module *m = e->m;
    irtx_type type = {0};
    switch (below(e, 8)) {
    case 0:
        type = irtx_array_type(m, c->type, c->count);
        break;
    case 1:
        type = irtx_vector_type(m, c->type, (uint32_t)c->count);
        break;
    case 2:
        type = irtx_struct_type(m, e->types, c->count, (int)c->index);
        break;
    case 3:
        type = irtx_function_type(m, c->type, e->types, c->count, (int)c->index);
        break;
    case 4:
        type = irtx_pointer_type(m, c->type, PICK(((uint32_t[]){0, 0, 1, 1u << 24})));
        break;
    case 5:
        type = irtx_struct_create_named(m, any_name(e));
        break;
    case 6:
        irtx_parse_type(m,
                        PICK(((const char *[]){"ptr", "i8**", "<vscale x 2 x i32>", "half", "token", "{ ptr }",
                                               "void (metadata, ...)", "i8 (,)"})),
                        &type);
        break;
    default:
        return !irtx_struct_set_body(m, e->types[c->index], e->types, c->count, false);
    }
    if (type.id)
        PICK(e->types) = type;
    return type.id;
}

static irtx_status change_at_random(Editor *e, const Choices *c) {
    static const char *const attributes[] = {
        "nounwind", "align 8", "byval(i32)",      "memory(read)", "range(i32 0, 5)",  "noundef",
        "align",    "novel",   "nonnull nonnull", "sret(%S)",     "\"key\"=\"value\""};
    irtx_module *m = e->m;
    int index = (int)below(e, 4) - 1;
    switch (below(e, 34)) {
    case 0:
    case 1:
        return irtx_set_operand(m, c->inst, c->index, c->count ? c->operand : c->value);
    case 2:
    case 3:
        return irtx_replace_all_uses_with(m, c->inst, c->like_inst);
    case 4:
        return irtx_replace_all_uses_with(m, c->global, c->replacement);
    case 5:
        return irtx_replace_all_uses_with(m, c->count ? c->value : c->block, c->count ? c->like : c->other_block);
    case 6:
    case 7:
    case 8:
        return irtx_instruction_erase_from_parent(m, c->inst);
    case 9:
    case 10:
        return irtx_delete_basic_block(m, c->block);
    case 11:
        return c->count ? irtx_delete_global(m, c->global) : irtx_delete_function_body(m, c->function);
    case 12:
        return irtx_move_basic_block_after(m, c->block, c->other_block);
    case 13:
        return irtx_move_instruction(m, c->inst);
    case 14:
        return irtx_set_successor(m, c->block, c->index, c->other_block);
    case 15:
        return irtx_add_incoming(m, c->phi, c->incoming, c->block);
    case 16:
        return c->count ? irtx_remove_incoming(m, c->phi, c->index)
                        : irtx_set_incoming_block(m, c->phi, c->index, c->block);
    case 17:
        return irtx_add_case(m, c->switch_inst, c->number, c->block);
    case 18:
        return irtx_set_flag(
            m, c->inst, PICK(((const char *[]){"nsw", "volatile", "fast", "inbounds", "atomic", NULL})), (int)c->count);
    case 19:
        return c->count ? irtx_set_ordering(m, c->inst, any_ordering(e)) : irtx_set_sync_scope(m, c->inst, any_name(e));
    case 20:
        return irtx_set_alignment(m, c->count ? c->inst : c->global, below(e, 9));
    case 21:
        return irtx_set_value_name(m, c->value, any_name(e));
    case 22:
        return irtx_set_initializer(m, c->global, c->count ? c->initializer : 0);
    case 23:
        return irtx_set_linkage(m, c->global, PICK(((const char *[]){"internal", "weak", "external", "nsw"})));
    case 24:
        return c->count ? irtx_set_section(m, c->global, any_name(e))
                        : irtx_set_personality_fn(m, c->function, c->global);
    case 25:
        return (c->count ? irtx_set_thread_local : irtx_set_global_constant)(m, c->global, (int)c->index);
    case 26:
        return c->count ? irtx_set_call_conv(m, c->owner, c->index ? "fastcc" : "cc42")
                        : irtx_set_tail_call_kind(m, c->owner, "tail");
    case 27:
        return (c->count ? irtx_add_attribute : irtx_remove_attribute)(m, c->owner, index, PICK(attributes));
    case 28:
        return c->count ? irtx_add_string_attribute(m, c->owner, index, any_name(e), "v")
                        : irtx_remove_string_attribute(m, c->owner, index, any_name(e));
    case 29:
        return irtx_set_metadata(m, c->count ? c->inst : c->global, c->index ? "note" : "dbg",
                                 below(e, 3) ? c->node : 0);
    case 30:
        return c->count ? irtx_add_named_metadata_operand(m, any_name(e), c->node)
                        : irtx_set_current_debug_location(m, c->node);
    case 31:
        return irtx_add_operand_bundle(m, c->owner, any_name(e), c->arguments, c->count);
    case 32:
        return c->count ? irtx_set_visibility(m, c->global, c->index ? "hidden" : "default")
                        : irtx_set_unnamed_address(m, c->global, c->index ? "unnamed_addr" : NULL);
    default:
        return PICK(((irtx_status(*[])(irtx_module *, irtx_value)){irtx_position_at_end, irtx_position_at_start}))(
            m, c->block);
    }
}

// Any query takes any value.
static void ask_at_random(Editor *e) {
    irtx_module *m = e->m;
    irtx_value value = choose(e, IRTX_NO_VALUE, IRTX_MD_LITERAL, (irtx_type){0});
    size_t index = below(e, 3);
    keep(e, irtx_get_operand(m, value, index));
    keep(e, irtx_get_attachment(m, value, index));
    keep(e, irtx_get_first_dbg_record(m, value));
    irtx_print_value_to_string(m, value);
    irtx_get_source_line(m, value);
    irtx_get_flags(m, value);
    irtx_get_index(m, value, index);
    irtx_get_operand_bundle_tag(m, value, index, NULL);
    irtx_get_attribute(m, value, (int)index - 1, 0);
    irtx_const_int_get_zext_value(m, value);
    irtx_const_real_get_double(m, value);
    irtx_get_md_string(m, value, NULL);
    irtx_get_md_number(m, value);
    irtx_get_debug_loc_filename(m, value);
    irtx_get_unwind_dest(m, value);
}

#define FOR_EACH_FUNCTION(f) for (irtx_value f = irtx_get_first_function(m); f; (f) = irtx_get_next_function(m, f))
#define FOR_EACH_BLOCK(b, f)                                                                                           \
    for (irtx_value b = irtx_get_first_basic_block(m, f); b; (b) = irtx_get_next_basic_block(m, b))
#define FOR_EACH_INSTRUCTION(i, b)                                                                                     \
    for (irtx_value i = irtx_get_first_instruction(m, b); i; (i) = irtx_get_next_instruction(m, i))

static size_t count_as_operand(irtx_module *m, irtx_value user, irtx_value value) {
    size_t count = irtx_get_value_kind(m, user) == IRTX_FUNCTION && irtx_get_personality_fn(m, user) == value;
    for (size_t i = irtx_get_num_operands(m, user); i--;)
        count += irtx_get_operand(m, user, i) == value;
    return count;
}

static size_t count_as_user(irtx_module *m, irtx_value user, irtx_value value) {
    size_t count = 0;
    for (size_t i = irtx_get_num_uses(m, value); i--;)
        count += irtx_get_user(m, value, i) == user;
    return count;
}

// A function's prefix and prologue are uses that irtx.h does not show.
static void check_uses(Editor *e, irtx_value user) {
    irtx_module *m = e->m;
    for (size_t i = irtx_get_num_uses(m, user); i--;) {
        irtx_value next = irtx_get_user(m, user, i);
        PROMISE(irtx_get_value_kind(m, next) == IRTX_FUNCTION ||
                count_as_operand(m, next, user) == count_as_user(m, next, user));
    }
    for (size_t i = irtx_get_num_operands(m, user); i--;) {
        irtx_value operand = irtx_get_operand(m, user, i);
        irtx_value_kind kind = irtx_get_value_kind(m, operand);
        if (kind == IRTX_BASIC_BLOCK || kind >= IRTX_MD_NODE ||
            (kind > IRTX_FUNCTION && !irtx_get_num_operands(m, operand)))
            continue;
        PROMISE(count_as_operand(m, user, operand) == count_as_user(m, user, operand));
        if (kind > IRTX_FUNCTION)
            check_uses(e, operand);
    }
}

// The blocks that can be reached without passing the one with the index `avoided`, a bit for each.
static uint32_t reach_around(const uint32_t *successors, size_t count, size_t avoided) {
    uint32_t reached = avoided != 0;
    for (size_t round = 0; round < count; round++)
        for (size_t i = 0; i < count; i++)
            reached |= reached >> i & 1 ? successors[i] & ~(uint32_t)((uint64_t)1 << avoided) : 0;
    return reached;
}

static void check_flow(Editor *e, irtx_value function) {
    irtx_module *m = e->m;
    irtx_value blocks[MOST_BLOCKS];
    uint32_t successors[MOST_BLOCKS] = {0};
    size_t count = 0;
    FOR_EACH_BLOCK(block, function) {
        if (count == MOST_BLOCKS)
            return;
        PROMISE(irtx_get_previous_basic_block(m, block) == (count ? blocks[count - 1] : 0));
        blocks[count++] = block;
    }
    PROMISE(irtx_get_last_basic_block(m, function) == (count ? blocks[count - 1] : 0));
    for (size_t to = 0; to < count; to++) {
        size_t edges = 0;
        for (size_t from = 0; from < count; from++) {
            for (size_t i = irtx_get_num_successors(m, blocks[from]); i--;)
                successors[from] |= (uint32_t)(irtx_get_successor(m, blocks[from], i) == blocks[to]) << to;
            FOR_EACH_INSTRUCTION(inst, blocks[from]) {
                for (size_t i = irtx_get_num_successors(m, inst); i--;)
                    edges += irtx_get_successor(m, inst, i) == blocks[to];
            }
        }
        PROMISE(irtx_get_num_predecessors(m, blocks[to]) == edges);
    }
    uint32_t reachable = reach_around(successors, count, MOST_BLOCKS);
    for (size_t above = 0; above < count; above++) {
        uint32_t around = reach_around(successors, count, above);
        PROMISE(irtx_is_reachable(m, blocks[above]) == (int)(reachable >> above & 1));
        for (size_t i = 0; i < count; i++) {
            irtx_value nearest = irtx_get_immediate_dominator(m, blocks[i]);
            PROMISE(irtx_dominates(m, blocks[above], blocks[i]) == !(around >> i & 1));
            PROMISE((nearest != 0) == (i && (reachable >> i & 1)));
            PROMISE(!nearest || irtx_dominates(m, blocks[above], nearest) == (above != i && !(around >> i & 1)));
        }
    }
}

// Also gathers the module's values.
static void check_module_by_search(Editor *e) {
    irtx_module *m = e->m;
    size_t errors = irtx_error_count(m);
    for (irtx_value global = irtx_get_first_global(m); global; global = irtx_get_next_global(m, global))
        check_uses(e, keep(e, global));
    for (irtx_value alias = irtx_get_first_global_alias(m); alias; alias = irtx_get_next_global_alias(m, alias))
        check_uses(e, keep(e, alias));
    FOR_EACH_FUNCTION(function) {
        check_uses(e, keep(e, function));
        check_flow(e, function);
        for (size_t i = irtx_is_declaration(m, function) ? 0 : irtx_count_params(m, function); i--;)
            check_uses(e, keep(e, irtx_get_param(m, function, i)));
        FOR_EACH_BLOCK(block, function) {
            irtx_value previous = 0;
            PROMISE(irtx_get_basic_block_parent(m, keep(e, block)) == function);
            FOR_EACH_INSTRUCTION(inst, block) {
                PROMISE(irtx_get_instruction_parent(m, inst) == block &&
                        irtx_get_previous_instruction(m, inst) == previous);
                PROMISE(!previous || irtx_dominates(m, inst, previous) == !irtx_is_reachable(m, block));
                check_uses(e, previous = keep(e, inst));
                keep(e, irtx_get_metadata(m, inst, "dbg"));
                keep(e, irtx_get_num_operands(m, inst) ? irtx_get_operand(m, inst, 0) : 0);
            }
            PROMISE(irtx_get_last_instruction(m, block) == previous);
        }
    }
    PROMISE(irtx_error_count(m) == errors);
}

static void edit_once(Editor *e) {
    irtx_module *m = e->m;
    if (!irtx_get_insert_block(m) || !below(e, 3))
        irtx_position_before(m, of_kind(e, IRTX_INSTRUCTION));
    e->here = irtx_get_insert_block(m) ? irtx_get_basic_block_parent(m, irtx_get_insert_block(m)) : 0;
    ask_at_random(e);
    Choices choices = draw_choices(e);
    size_t size = strlen(printed_text(e)) + 1, errors = irtx_error_count(m), sort = below(e, 16);
    char *before = malloc(size);
    PROMISE(before);
    memcpy(before, printed_text(e), size);
    bool is_done = sort < 7    ? change_at_random(e, &choices) == IRTX_OK
                   : sort < 12 ? keep(e, build_at_random(e, &choices)) != 0
                   : sort < 15 ? keep(e, make_at_random(e, &choices)) != 0
                               : make_type_at_random(e, &choices);
    PROMISE(is_done == (irtx_error_count(m) == errors));
    PROMISE(is_done || strcmp(before, printed_text(e)) == 0);
    free(before);
}

static bool is_valid_and_reads_back(Editor *e) {
    if (irtx_verify(e->m) != IRTX_OK)
        return false;
    irtx_module *again = irtx_create();
    const char *text = printed_text(e);
    bool reads_back = !irtx_parse(again, "again", text, strlen(text)) && !irtx_verify(again);
    if (!reads_back)
        fprintf(stderr, "%s\n", irtx_error(again));
    irtx_destroy(again);
    PROMISE(reads_back);
    return true;
}

// A pass may refuse what has been built, which leaves no module, but must not make it invalid.
static bool run_or_link(Editor *e, irtx_module *other) {
    static const char *const pipelines[] = {
        "strip-debug,globaldce", "internalize,globaldce",      "downgrade<14>", "c-abi<force>", "flatten-gep",
        "lint,strip-attributes", "retarget<aarch64-linux-gnu>"};
    bool is_usable = true;
    if (below(e, 4))
        is_usable = !irtx_run(e->m, PICK(pipelines));
    else
        irtx_link_modules(e->m, &other, 1, 0);
    PROMISE(!strstr(irtx_error(e->m), "a fault in irtx"));
    if (is_usable)
        check_module_by_search(e);
    return is_usable;
}

irtx_module *edit_at_random(const char *text, size_t size, unsigned version, uint64_t seed) {
    Editor editor = {.m = irtx_create(), .state = seed}, *e = &editor;
    irtx_module *other = irtx_create();
    irtx_start_module(other, "other");
    e->foreign_type = irtx_int_type(other, 32);
    e->foreign = irtx_add_global(other, e->foreign_type, "foreign");
    irtx_set_llvm(e->m, version);
    if (irtx_parse(e->m, "edited", text, size) || irtx_verify(e->m)) {
        irtx_destroy(e->m);
        e->m = irtx_create();
        irtx_set_llvm(e->m, version);
        irtx_start_module(e->m, "edited");
        irtx_value function = irtx_add_function(e->m, "f", irtx_function_type(e->m, irtx_void_type(e->m), NULL, 0, 0));
        irtx_position_at_end(e->m, irtx_append_basic_block(e->m, function, NULL));
        irtx_build_ret_void(e->m);
    }
    for (size_t i = 0; i < LIST_SIZE; i++)
        e->types[i] = irtx_int_type(e->m, 32);
    check_module_by_search(e);
    // Few edits more often leave a valid module, and many reach odder states.
    bool is_usable = true;
    for (size_t steps = below(e, 4) ? 6 : 60; e->step < steps && is_usable; e->step++) {
        edit_once(e);
        if (!below(e, 8))
            check_module_by_search(e);
        if (!below(e, 12) && is_valid_and_reads_back(e))
            is_usable = run_or_link(e, other);
    }
    irtx_destroy(other);
    if (is_usable)
        check_module_by_search(e);
    if (is_usable && is_valid_and_reads_back(e))
        return e->m;
    irtx_destroy(e->m);
    return NULL;
}
