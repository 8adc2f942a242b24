// Checks the operations in a DIExpression (LangRef, "DIExpression").
#include "ir/verify/debug_info.h"
#include "ir/verify/debug_versions.h"

#define OPERATION(name, argument_count, from)                                                                          \
    { TERM_DW_OP_##name, argument_count, from }

// Those that LLVM allows, besides the ones that name a register.
static const struct {
    uint16_t term;
    uint8_t argument_count;
    Version from;
} debug_operations[] = {
    OPERATION(LLVM_fragment, 2, 7),
    OPERATION(stack_value, 0, 7),
    OPERATION(deref, 0, 7),
    OPERATION(plus_uconst, 1, 7),
    OPERATION(LLVM_arg, 1, 13),
    OPERATION(constu, 1, 7),
    OPERATION(consts, 1, 12),
    OPERATION(LLVM_convert, 2, 9),
    OPERATION(plus, 0, 7),
    OPERATION(minus, 0, 7),
    OPERATION(mul, 0, 7),
    OPERATION(div, 0, 7),
    OPERATION(mod, 0, 7),
    OPERATION(or, 0, 7),
    OPERATION(and, 0, 7),
    OPERATION(xor, 0, 7),
    OPERATION(shl, 0, 7),
    OPERATION(shr, 0, 7),
    OPERATION(shra, 0, 7),
    OPERATION(not, 0, 7),
    OPERATION(deref_size, 1, 9),
    OPERATION(xderef, 0, 7),
    OPERATION(lit0, 0, 7),
    OPERATION(dup, 0, 7),
    OPERATION(swap, 0, 7),
    OPERATION(over, 0, 12),
    OPERATION(regx, 1, 10),
    OPERATION(bregx, 2, 10),
    OPERATION(push_object_address, 0, 11),
    OPERATION(LLVM_tag_offset, 1, 9),
    OPERATION(LLVM_entry_value, 1, 10),
    OPERATION(LLVM_implicit_pointer, 0, 12),
    OPERATION(eq, 0, 17),
    OPERATION(ne, 0, 17),
    OPERATION(gt, 0, 17),
    OPERATION(ge, 0, 17),
    OPERATION(lt, 0, 17),
    OPERATION(le, 0, 17),
    OPERATION(LLVM_extract_bits_sext, 2, 19),
    OPERATION(LLVM_extract_bits_zext, 2, 19),
    OPERATION(rot, 0, 22),
    OPERATION(neg, 0, 22),
    OPERATION(abs, 0, 22),
    OPERATION(drop, 0, 22),
};

// -1 past the end, and for a word that irtx does not know.
static int64_t element_at(const Module *module, const Node *expression, uint32_t index) {
    int64_t number = 0;
    return index < expression->operand_count && literal_number(module, expression->operands[index], &number) ? number
                                                                                                             : -1;
}

static bool is_operation(int64_t element, Term operation) {
    return element == term_table[operation].number;
}

// The row of an operation, or one past the last.
static size_t operation_row(int64_t element) {
    size_t row = 0;
    while (row < COUNT_OF(debug_operations) && !is_operation(element, (Term)debug_operations[row].term))
        row++;
    return row;
}

static uint32_t operation_size(int64_t element) {
    size_t row = operation_row(element);
    return 1 + (row < COUNT_OF(debug_operations) ? debug_operations[row].argument_count : 0);
}

Version debug_operation_from(int64_t operation, uint32_t *size) {
    enum { FIRST_WITH_REGISTERS = 10 };
    size_t row = operation_row(operation);
    *size = operation_size(operation);
    if (row < COUNT_OF(debug_operations))
        return debug_operations[row].from;
    if (operation < term_table[TERM_DW_OP_reg0].number || operation > term_table[TERM_DW_OP_breg31].number)
        return NEWEST_LLVM + 1;
    *size += operation >= term_table[TERM_DW_OP_breg0].number;
    return FIRST_WITH_REGISTERS;
}

// The index after a leading `DW_OP_LLVM_arg, 0`.
static uint32_t first_operation(const Module *module, const Node *expression) {
    return is_operation(element_at(module, expression, 0), TERM_DW_OP_LLVM_arg) && !element_at(module, expression, 1)
               ? 2
               : 0;
}

bool is_entry_value(const Module *module, const Node *expression) {
    return is_operation(element_at(module, expression, first_operation(module, expression)),
                        TERM_DW_OP_LLVM_entry_value);
}

static bool is_operation_placed(const Module *module, const Node *expression, Term operation, uint32_t index,
                                uint32_t end) {
    switch (operation) {
    case TERM_DW_OP_LLVM_fragment:
        return end == expression->operand_count;
    case TERM_DW_OP_stack_value:
        return end == expression->operand_count ||
               is_operation(element_at(module, expression, end), TERM_DW_OP_LLVM_fragment);
    case TERM_DW_OP_swap:
        return expression->operand_count > 1;
    case TERM_DW_OP_LLVM_entry_value:
        return index == first_operation(module, expression) && element_at(module, expression, index + 1) == 1;
    default:
        return end <= expression->operand_count;
    }
}

// LLVM checks nothing after a register or an entry value.
void verify_debug_expression(DebugCheck *check, const Node *expression) {
    const Module *module = check->module;
    for (uint32_t i = 0, end; i < expression->operand_count; i = end) {
        int64_t element = element_at(module, expression, i);
        bool names_register =
            element >= term_table[TERM_DW_OP_reg0].number && element <= term_table[TERM_DW_OP_breg31].number;
        if (value_tag(expression->operands[i]) == VALUE_WORD ||
            (names_register && (element < term_table[TERM_DW_OP_breg0].number || i + 1 < expression->operand_count)))
            return;
        size_t row = operation_row(element);
        Version from = row < COUNT_OF(debug_operations) ? debug_operations[row].from : NEWEST_LLVM + 1;
        expect_in(check, OLDEST_LLVM, from - 1, from == OLDEST_LLVM,
                  "operand %u of this expression is no operation that LLVM allows", i + 1);
        if (from > NEWEST_LLVM)
            return;
        Term operation = (Term)debug_operations[row].term;
        end = i + operation_size(element);
        if (!expect(check, is_operation_placed(module, expression, operation, i, end),
                    "'%s' cannot stand at this place in an expression, or has the wrong operands",
                    term_table[operation].name) ||
            operation == TERM_DW_OP_LLVM_entry_value)
            return;
    }
}

// 0 if its type does not tell.
static uint64_t variable_bits(const Module *module, const Node *variable) {
    Value type = node_field(module, variable, SYMBOL_type);
    for (unsigned depth = 0; is_node(type) && depth < MAX_NESTING; depth++) {
        const Node *node = node_of(module, type);
        int64_t size = field_number(module, node, SYMBOL_size);
        if (size || node->kind != NODE_DIDerivedType)
            return (uint64_t)size;
        type = node_field(module, node, SYMBOL_baseType);
    }
    return 0;
}

// Takes NULL for either.
void verify_fragment(DebugCheck *check, const Node *variable, const Node *expression) {
    const Module *module = check->module;
    uint32_t index = 0, count = variable && expression ? expression->operand_count : 0;
    while (index + 3 < count)
        index += operation_size(element_at(module, expression, index));
    if (index + 3 != count || !is_operation(element_at(module, expression, index), TERM_DW_OP_LLVM_fragment) ||
        (field_number(module, variable, SYMBOL_flags) & term_table[TERM_DIFlagArtificial].number))
        return;
    uint64_t offset = (uint32_t)element_at(module, expression, index + 1),
             size = (uint32_t)element_at(module, expression, index + 2);
    uint64_t bits = variable_bits(module, variable);
    expect(check, !bits || (offset + size <= bits && size != bits),
           "a fragment must lie within its variable, and be smaller");
}
