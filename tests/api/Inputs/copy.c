// copy FILE...: writes out each instruction from what irtx.h tells of its parts, and compares that with the line that
// irtx_print() gives. Types, constants and metadata are spelled from their parts too. Only what the API does not show
// is passed over: which group holds a call's attributes, `inrange`, and the number of a numbered struct.
// It prints how many of the files it could read.
#include <irtx.h>

#include "support.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>

// In the copy, it stands for any run of characters on one line.
#define ANYTHING "\1"
// And this for references to attribute groups that are never defined, and so are empty.
#define EMPTY_GROUPS "\2"
#define CONTINUED "\n          "

static irtx_module *m;
static FILE *copy;

// The numbers of the unnamed values, sorted by handle.
typedef struct {
    irtx_value value;
    size_t number;
} Numbered;
static Numbered *numbered;
static size_t numbered_count;

__attribute__((format(printf, 1, 2))) static void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(copy, format, arguments);
    va_end(arguments);
}

static void say_quoted(const char *bytes, size_t size) {
    say("\"");
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte == '\\')
            say("\\\\");
        else
            say(byte < ' ' || byte > '~' || byte == '"' ? "\\%02X" : "%c", byte);
    }
    say("\"");
}

static void say_string(const char *string) {
    say_quoted(string, strlen(string));
}

static void say_name(const char *sigil, const char *name) {
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._";
    say("%s", sigil);
    if (name[strspn(name, plain)] || (*name >= '0' && *name <= '9'))
        say_string(name);
    else
        say("%s", name);
}

static void say_word(const char *word) {
    if (word && *word)
        say("%s ", word);
}

static void say_type(irtx_type type);

static void say_struct_type(irtx_type type) {
    if (!irtx_is_literal_struct(m, type)) {
        const char *name = irtx_get_struct_name(m, type);
        name ? say_name("%", name) : say("%%" ANYTHING);
        return;
    }
    size_t count = irtx_count_struct_element_types(m, type);
    say("%s{", irtx_is_packed_struct(m, type) ? "<" : "");
    for (size_t i = 0; i < count; i++) {
        say(i ? ", " : " ");
        say_type(irtx_struct_get_type_at_index(m, type, i));
    }
    say("%s}%s", count ? " " : "", irtx_is_packed_struct(m, type) ? ">" : "");
}

static void say_address_space(const char *before, irtx_type pointer, const char *after) {
    if (irtx_get_pointer_address_space(m, pointer))
        say("%saddrspace(%u)%s", before, irtx_get_pointer_address_space(m, pointer), after);
}

static void say_type(irtx_type type) {
    static const char *const words[] = {"?",     "void",   "label",    "metadata", "token",     "half",    "bfloat",
                                        "float", "double", "x86_fp80", "fp128",    "ppc_fp128", "x86_mmx", "x86_amx"};
    irtx_type_kind kind = irtx_get_type_kind(m, type);
    switch (kind) {
    case IRTX_INTEGER_TYPE:
    case IRTX_BYTE_TYPE:
        say("%c%u", kind == IRTX_BYTE_TYPE ? 'b' : 'i', irtx_get_int_type_width(m, type));
        break;
    case IRTX_POINTER_TYPE:
        irtx_get_element_type(m, type).id ? say_type(irtx_get_element_type(m, type)) : say("ptr");
        say_address_space(" ", type, "");
        say("%s", irtx_get_element_type(m, type).id ? "*" : "");
        break;
    case IRTX_ARRAY_TYPE:
        say("[%" PRIu64 " x ", irtx_get_array_length(m, type));
        say_type(irtx_get_element_type(m, type));
        say("]");
        break;
    case IRTX_VECTOR_TYPE:
    case IRTX_SCALABLE_VECTOR_TYPE:
        say("<%s%u x ", kind == IRTX_VECTOR_TYPE ? "" : "vscale x ", irtx_get_vector_size(m, type));
        say_type(irtx_get_element_type(m, type));
        say(">");
        break;
    case IRTX_STRUCT_TYPE:
        say_struct_type(type);
        break;
    case IRTX_FUNCTION_TYPE:
        say_type(irtx_get_return_type(m, type));
        say(" (");
        for (size_t i = 0; i < irtx_count_param_types(m, type); i++) {
            say("%s", i ? ", " : "");
            say_type(irtx_get_param_type(m, type, i));
        }
        say("%s)", !irtx_is_function_var_arg(m, type) ? "" : irtx_count_param_types(m, type) ? ", ..." : "...");
        break;
    case IRTX_TARGET_EXT_TYPE:
        say("%s", irtx_type_text(m, type));
        break;
    default:
        say("%s", words[kind]);
    }
}

static int compare_numbered(const void *one, const void *other) {
    irtx_value first = ((const Numbered *)one)->value, second = ((const Numbered *)other)->value;
    return (first > second) - (first < second);
}

static void say_reference(const char *sigil, irtx_value value) {
    if (irtx_get_value_name(m, value)) {
        say_name(sigil, irtx_get_value_name(m, value));
        return;
    }
    const Numbered *found = bsearch(&(Numbered){value, 0}, numbered, numbered_count, sizeof *found, compare_numbered);
    CHECK(found);
    say("%s%zu", sigil, found->number);
}

static void say_value(irtx_value value);

static void say_typed(irtx_value value) {
    say_type(irtx_type_of(m, value));
    say(" ");
    say_value(value);
}

static void say_operands(const char *before, irtx_value user, size_t first, size_t end, const char *after) {
    say("%s", before);
    for (size_t i = first; i < end; i++) {
        say("%s", i > first ? ", " : "");
        say_typed(irtx_get_operand(m, user, i));
    }
    say("%s", after);
}

static void say_node_operands(irtx_value node, bool has_keys) {
    for (size_t i = 0; i < irtx_get_num_operands(m, node); i++) {
        irtx_value operand = irtx_get_operand(m, node, i);
        const char *key = has_keys ? irtx_get_md_field_key(m, node, i) : NULL;
        say("%s%s%s", i ? ", " : "", key ? key : "", key ? ": " : "");
        if (!operand)
            say("null");
        else if (key && irtx_get_value_kind(m, operand) == IRTX_MD_STRING)
            say_string(irtx_get_md_string(m, operand, NULL));
        else
            irtx_get_value_kind(m, operand) >= IRTX_MD_NODE ? say_value(operand) : say_typed(operand);
    }
}

static void say_node(irtx_value node) {
    const char *kind = irtx_get_md_node_kind(m, node);
    if (irtx_get_md_node_number(m, node) >= 0) {
        say("!%" PRId64, irtx_get_md_node_number(m, node));
        return;
    }
    say("!%s%s", kind ? kind : "", kind ? "(" : "{");
    say_node_operands(node, true);
    say(kind ? ")" : "}");
}

static void say_operation(irtx_value value) {
    irtx_opcode opcode = irtx_get_instruction_opcode(m, value);
    say_word(irtx_opcode_name(opcode));
    say_word(irtx_get_flags(m, value));
    if (opcode == IRTX_ICMP || opcode == IRTX_FCMP)
        say_word(irtx_get_predicate(m, value));
    if (opcode == IRTX_ATOMICRMW)
        say_word(irtx_get_atomic_rmw_bin_op(m, value));
}

// All the operands, with what a getelementptr has before them, and a cast or an aggregate operation behind.
static void say_plain_operands(irtx_value value, const char *separator) {
    irtx_opcode opcode = irtx_get_instruction_opcode(m, value);
    if (opcode == IRTX_GETELEMENTPTR)
        say_type(irtx_get_gep_source_element_type(m, value));
    for (size_t i = 0; i < irtx_get_num_operands(m, value); i++) {
        say("%s", opcode == IRTX_GETELEMENTPTR ? separator : i ? ", " : "");
        say_typed(irtx_get_operand(m, value, i));
    }
    if (opcode == IRTX_VA_ARG || (opcode >= IRTX_TRUNC && opcode <= IRTX_ADDRSPACECAST)) {
        say(opcode == IRTX_VA_ARG ? ", " : " to ");
        say_type(irtx_type_of(m, value));
    }
    for (size_t i = 0;
         (opcode == IRTX_EXTRACTVALUE || opcode == IRTX_INSERTVALUE) && i < irtx_get_num_indices(m, value); i++)
        say(", %u", irtx_get_index(m, value, i));
}

static void say_aggregate(irtx_value value, size_t count) {
    irtx_type type = irtx_type_of(m, value);
    irtx_type_kind kind = irtx_get_type_kind(m, type);
    bool is_packed = kind == IRTX_STRUCT_TYPE && irtx_is_packed_struct(m, type);
    say("%s", is_packed ? "<" : "");
    if (kind == IRTX_STRUCT_TYPE)
        say_operands(count ? "{ " : "{", value, 0, count, count ? " }" : "}");
    else
        say_operands(kind == IRTX_ARRAY_TYPE ? "[" : "<", value, 0, count, kind == IRTX_ARRAY_TYPE ? "]" : ">");
    say("%s", is_packed ? ">" : "");
}

static void say_value(irtx_value value) {
    static const char *const words[] = {
        [IRTX_CONSTANT_POINTER_NULL] = "null", "none", "undef", "poison", "zeroinitializer"};
    irtx_value_kind kind = irtx_get_value_kind(m, value);
    size_t count = irtx_get_num_operands(m, value), size = 0;
    const char *bytes = NULL;
    switch (kind) {
    case IRTX_CONSTANT_INT:
        if (irtx_type_of(m, value).id == irtx_int_type(m, 1).id)
            say(irtx_const_int_get_zext_value(m, value) ? "true" : "false");
        else if (irtx_get_int_type_width(m, irtx_type_of(m, value)) <= 64)
            say("%" PRId64, irtx_const_int_get_sext_value(m, value));
        else
            say("%s", irtx_const_int_get_text(m, value, true));
        break;
    case IRTX_CONSTANT_FP:
        say("%s", irtx_const_real_get_text(m, value));
        break;
    case IRTX_CONSTANT_STRING:
    case IRTX_MD_STRING:
        bytes = (kind == IRTX_MD_STRING ? irtx_get_md_string : irtx_get_as_string)(m, value, &size);
        say(kind == IRTX_MD_STRING ? "!" : "c");
        say_quoted(bytes, size);
        break;
    case IRTX_CONSTANT_AGGREGATE:
        say_aggregate(value, count);
        break;
    case IRTX_CONSTANT_SPLAT:
    case IRTX_CONSTANT_PTR_AUTH:
        say_operands(kind == IRTX_CONSTANT_SPLAT ? "splat (" : "ptrauth (", value, 0, count, ")");
        break;
    case IRTX_CONSTANT_EXPR:
        say_operation(value);
        say("(");
        say_plain_operands(value, ", ");
        say(")");
        break;
    case IRTX_BLOCK_ADDRESS:
        say_reference("blockaddress(@", irtx_get_operand(m, value, 0));
        say_reference(", %", irtx_get_operand(m, value, 1));
        say(")");
        break;
    case IRTX_DSO_LOCAL_EQUIVALENT:
    case IRTX_NO_CFI:
        say_reference(kind == IRTX_NO_CFI ? "no_cfi @" : "dso_local_equivalent @", irtx_get_operand(m, value, 0));
        break;
    case IRTX_INLINE_ASM:
        say("asm ");
        say_word(irtx_get_flags(m, value));
        say_string(irtx_get_inline_asm_asm_string(m, value));
        say(", ");
        say_string(irtx_get_inline_asm_constraint_string(m, value));
        break;
    case IRTX_MD_NODE:
        say_node(value);
        break;
    case IRTX_MD_VALUE:
        say_typed(irtx_get_operand(m, value, 0));
        break;
    case IRTX_MD_LITERAL:
        say("%s", irtx_get_md_string(m, value, NULL));
        break;
    default:
        kind > IRTX_FUNCTION ? say("%s", words[kind]) : say_reference(kind < IRTX_GLOBAL_VARIABLE ? "%" : "@", value);
    }
}

static void say_attributes(irtx_value call, int index, const char *before, const char *after) {
    for (size_t i = 0; i < irtx_get_attribute_count(m, call, index); i++)
        say("%s%s%s", before, irtx_get_attribute(m, call, index, i), after);
}

static void say_call(irtx_value call, irtx_value function) {
    irtx_opcode opcode = irtx_get_instruction_opcode(m, call);
    irtx_type type = irtx_get_called_function_type(m, call);
    irtx_value callee = irtx_get_called_value(m, call);
    size_t next = 0, end = irtx_get_num_operands(m, call) - 1;
    CHECK(irtx_get_operand(m, call, end) == callee);
    if (strcmp(irtx_get_call_conv(m, call), "ccc") != 0)
        say_word(irtx_get_call_conv(m, call));
    say_attributes(call, IRTX_RETURN_INDEX, "", " ");
    say_address_space("", irtx_type_of(m, callee), " ");
    say_type(irtx_is_function_var_arg(m, type) ? type : irtx_get_return_type(m, type));
    say(" ");
    say_value(callee);
    for (say("("); next < irtx_get_num_arg_operands(m, call); next++) {
        say("%s", next ? ", " : "");
        say_type(irtx_type_of(m, irtx_get_operand(m, call, next)));
        say_attributes(call, (int)next + 1, " ", "");
        say(" ");
        say_value(irtx_get_operand(m, call, next));
    }
    const char *tail = irtx_get_tail_call_kind(m, call);
    if (tail && strcmp(tail, "musttail") == 0 && irtx_is_function_var_arg(m, irtx_global_get_value_type(m, function)))
        say(next ? ", ..." : "...");
    say(")%s", irtx_get_attribute_count(m, call, IRTX_FUNCTION_INDEX) ? " " ANYTHING : EMPTY_GROUPS);
    for (size_t i = 0, count = irtx_get_num_operand_bundles(m, call); i < count; i++) {
        size_t first = next, size = 0;
        next += irtx_get_num_operand_bundle_args(m, call, i);
        say(i ? ", " : " [ ");
        const char *tag = irtx_get_operand_bundle_tag(m, call, i, &size);
        say_quoted(tag, size);
        say_operands("(", call, first, next, i + 1 < count ? ")" : ") ]");
    }
    if (opcode == IRTX_CALL)
        return;
    say_operands(CONTINUED "to ", call, next, next + 1, opcode == IRTX_INVOKE ? " unwind " : " [");
    say_operands("", call, next + 1, end, opcode == IRTX_INVOKE ? "" : "]");
}

static void say_funclet_operands(irtx_value inst, irtx_opcode opcode, size_t count) {
    irtx_value unwind = irtx_get_unwind_dest(m, inst);
    bool is_pad = opcode != IRTX_CATCHRET && opcode != IRTX_CLEANUPRET;
    say(is_pad ? "within " : "from ");
    say_value(irtx_get_operand(m, inst, 0));
    if (is_pad)
        say_operands(" [", inst, 1, count - (unwind != 0), "]");
    if (opcode == IRTX_CATCHRET)
        say_operands(" to ", inst, 1, 2, "");
    if (opcode == IRTX_CATCHSWITCH || opcode == IRTX_CLEANUPRET)
        unwind ? say_operands(" unwind ", inst, count - 1, count, "") : say(" unwind to caller");
}

static void say_instruction_operands(irtx_value inst, irtx_value function) {
    irtx_opcode opcode = irtx_get_instruction_opcode(m, inst);
    size_t count = irtx_get_num_operands(m, inst);
    if (opcode == IRTX_LOAD || opcode == IRTX_PHI || opcode == IRTX_LANDINGPAD || opcode == IRTX_ALLOCA)
        say_type(opcode == IRTX_ALLOCA ? irtx_get_allocated_type(m, inst) : irtx_type_of(m, inst));
    switch (opcode) {
    case IRTX_CALL:
    case IRTX_INVOKE:
    case IRTX_CALLBR:
        say_call(inst, function);
        break;
    case IRTX_LOAD:
    case IRTX_ALLOCA:
        say_operands(count ? ", " : "", inst, 0, count, "");
        break;
    case IRTX_PHI:
        say(" ");
        for (size_t i = 0; i < irtx_count_incoming(m, inst); i++) {
            CHECK(irtx_get_incoming_value(m, inst, i) == irtx_get_operand(m, inst, i));
            say(i ? ", [ " : "[ ");
            say_value(irtx_get_incoming_value(m, inst, i));
            say_reference(", %", irtx_get_incoming_block(m, inst, i));
            say(" ]");
        }
        break;
    case IRTX_SWITCH:
        for (size_t i = 0; i < count; i += 2) {
            CHECK(irtx_get_successor(m, inst, i / 2) == irtx_get_operand(m, inst, i + 1));
            say_operands(i ? "\n    " : "", inst, i, i + 2, i ? "" : " [");
        }
        say("\n  ]");
        break;
    case IRTX_INDIRECTBR:
        say_operands("", inst, 0, 1, ", [");
        say_operands("", inst, 1, count, "]");
        break;
    case IRTX_LANDINGPAD:
        say("%s", irtx_is_cleanup(m, inst) ? CONTINUED "cleanup" : "");
        for (size_t i = 0; i < count; i++) {
            bool is_filter = irtx_get_type_kind(m, irtx_type_of(m, irtx_get_operand(m, inst, i))) == IRTX_ARRAY_TYPE;
            say_operands(is_filter ? CONTINUED "filter " : CONTINUED "catch ", inst, i, i + 1, "");
        }
        break;
    case IRTX_CATCHSWITCH:
    case IRTX_CATCHRET:
    case IRTX_CLEANUPRET:
    case IRTX_CATCHPAD:
    case IRTX_CLEANUPPAD:
        say_funclet_operands(inst, opcode, count);
        break;
    default:
        if (opcode >= IRTX_ADD && opcode <= IRTX_FCMP) {
            say_operands("", inst, 0, 1, ", ");
            say_value(irtx_get_operand(m, inst, 1));
        } else {
            opcode == IRTX_RET && !count ? say("void") : say_plain_operands(inst, ", ");
        }
    }
}

static void say_instruction(irtx_value inst, irtx_value function) {
    irtx_opcode opcode = irtx_get_instruction_opcode(m, inst);
    for (irtx_value record = irtx_get_first_dbg_record(m, inst); record; record = irtx_get_next_dbg_record(m, record)) {
        say("    #%s(", irtx_opcode_name(irtx_get_instruction_opcode(m, record)));
        say_node_operands(record, false);
        say(")\n");
    }
    say("  ");
    if (irtx_get_type_kind(m, irtx_type_of(m, inst)) != IRTX_VOID_TYPE) {
        say_value(inst);
        say(" = ");
    }
    if (opcode == IRTX_CALL)
        say_word(irtx_get_tail_call_kind(m, inst));
    if (opcode == IRTX_FENCE || opcode == IRTX_UNREACHABLE) {
        say("%s", irtx_opcode_name(opcode));
    } else {
        say_operation(inst);
        say_instruction_operands(inst, function);
    }
    if (irtx_get_sync_scope(m, inst))
        say(" syncscope(\"%s\")", irtx_get_sync_scope(m, inst));
    if (irtx_get_ordering(m, inst))
        say(" %s", irtx_get_ordering(m, inst));
    if (opcode == IRTX_CMPXCHG)
        say(" %s", irtx_get_cmpxchg_failure_ordering(m, inst));
    if (irtx_get_alignment(m, inst))
        say(", align %" PRIu64, irtx_get_alignment(m, inst));
    if (opcode == IRTX_ALLOCA)
        say_address_space(", ", irtx_type_of(m, inst), "");
    for (size_t i = 0; i < irtx_get_num_attachments(m, inst); i++) {
        const char *kind = irtx_get_attachment_kind(m, inst, i);
        say(*kind >= '0' && *kind <= '9' ? ", !\\%02X%s " : ", !%c%s ", *kind, kind + 1);
        say_value(irtx_get_attachment(m, inst, i));
    }
    say("\n");
}

static void number_if_unnamed(irtx_value value, size_t *next) {
    if (irtx_get_value_name(m, value) || irtx_get_type_kind(m, irtx_type_of(m, value)) == IRTX_VOID_TYPE)
        return;
    if (!(numbered_count & (numbered_count + 1))) {
        Numbered *grown = realloc(numbered, 2 * (numbered_count + 1) * sizeof *numbered);
        CHECK(grown);
        numbered = grown;
    }
    numbered[numbered_count++] = (Numbered){value, (*next)++};
}

static void number_values(void) {
    size_t next_global = numbered_count = 0;
    for (irtx_value global = irtx_get_first_global(m); global; global = irtx_get_next_global(m, global))
        number_if_unnamed(global, &next_global);
    for (irtx_value alias = irtx_get_first_global_alias(m); alias; alias = irtx_get_next_global_alias(m, alias))
        number_if_unnamed(alias, &next_global);
    for (irtx_value ifunc = irtx_get_first_global_ifunc(m); ifunc; ifunc = irtx_get_next_global_ifunc(m, ifunc))
        number_if_unnamed(ifunc, &next_global);
    for (irtx_value f = irtx_get_first_function(m); f; f = irtx_get_next_function(m, f)) {
        size_t next = 0;
        number_if_unnamed(f, &next_global);
        for (size_t i = 0; !irtx_is_declaration(m, f) && i < irtx_count_params(m, f); i++)
            number_if_unnamed(irtx_get_param(m, f, i), &next);
        for (irtx_value block = irtx_get_first_basic_block(m, f); block; block = irtx_get_next_basic_block(m, block)) {
            number_if_unnamed(block, &next);
            for (irtx_value inst = irtx_get_first_instruction(m, block); inst;
                 inst = irtx_get_next_instruction(m, inst))
                number_if_unnamed(inst, &next);
        }
    }
    if (numbered_count)
        qsort(numbered, numbered_count, sizeof *numbered, compare_numbered);
}

static size_t line_size(const char *text) {
    return strcspn(text, "\n");
}

// The size of an `inrange` at the start of the text, or 0.
static size_t inrange_size(const char *text) {
    return strncmp(text, "inrange", 7) != 0 ? 0 : text[7] == '(' ? strcspn(text, ")") + 2 : 8;
}

// Steps past a number, and gives its low 128 bits.
static unsigned __int128 take_number(const char **text, unsigned base) {
    bool is_negative = **text == '-';
    unsigned __int128 number = 0;
    for (*text += is_negative; isxdigit((unsigned char)**text); ++*text)
        number = number * base + (unsigned)(**text <= '9' ? **text - '0' : (**text | 32) - 'a' + 10);
    return is_negative ? 0 - number : number;
}

static bool line_matches(const char *copied, const char *printed) {
    for (; *copied != *ANYTHING; copied++, printed++) {
        while (*copied == *EMPTY_GROUPS && strncmp(printed, " #", 2) == 0)
            printed += 2 + strspn(printed + 2, "0123456789");
        copied += *copied == *EMPTY_GROUPS;
        if (!inrange_size(copied))
            printed += inrange_size(printed);
        // The printer keeps the spelling of a wide integer.
        if (*copied != 'u' && strncmp(printed, "u0x", 3) == 0) {
            printed += 3;
            if (take_number(&copied, 10) != take_number(&printed, 16))
                return false;
        }
        if (*copied != *printed || *copied == '\n')
            return *copied == *printed;
    }
    for (size_t skipped = 1; skipped <= line_size(printed); skipped++)
        if (line_matches(copied + 1, printed + skipped))
            return true;
    return false;
}

// The lines of instructions are those that are indented, but for use-list orders and module assembly.
static bool copy_matches(const char *path, const char *copied, const char *printed) {
    for (; *printed; printed += line_size(printed) + 1) {
        if (*printed != ' ' || strncmp(printed, "  uselistorder", 14) == 0 || strncmp(printed, "    \"", 5) == 0)
            continue;
        if (!*copied || !line_matches(copied, printed))
            break;
        copied += line_size(copied) + 1;
    }
    if (*copied || *printed)
        fprintf(stderr, "%s differs\nprinted: %.*s\ncopied:  %.*s\n", path, (int)line_size(printed), printed,
                (int)line_size(copied), copied);
    return !*copied && !*printed;
}

static bool copy_module(const char *path) {
    char *copied = NULL;
    const char *printed = NULL;
    size_t size = 0;
    copy = open_memstream(&copied, &size);
    number_values();
    for (irtx_value f = irtx_get_first_function(m); f; f = irtx_get_next_function(m, f)) {
        for (irtx_value block = irtx_get_first_basic_block(m, f); block; block = irtx_get_next_basic_block(m, block)) {
            for (irtx_value inst = irtx_get_first_instruction(m, block); inst;
                 inst = irtx_get_next_instruction(m, inst)) {
                say_instruction(inst, f);
            }
        }
    }
    fclose(copy);
    bool is_same = !irtx_error_count(m) && !irtx_print(m, &printed, NULL) && copy_matches(path, copied, printed);
    free(copied);
    return is_same;
}

int main(int count, char **paths) {
    size_t readable = 0, same = 0;
    for (int i = 1; i < count; i++) {
        size_t size = 0;
        char *text = read_whole_file(paths[i], &size);
        m = irtx_create();
        // The first value that is asked for has the module's types verified.
        if (!irtx_parse(m, paths[i], text, size))
            irtx_get_first_function(m);
        bool is_read = !irtx_error_count(m);
        readable += is_read;
        same += is_read && copy_module(paths[i]);
        if (is_read && irtx_error_count(m))
            fprintf(stderr, "%s\n", irtx_error(m));
        irtx_destroy(m);
        free(text);
    }
    free(numbered);
    printf("%zu\n", same);
    return same != readable;
}
