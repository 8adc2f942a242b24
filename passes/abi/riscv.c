// The RISC-V calling conventions ("Integer Calling Convention" and "Hardware Floating-point Calling Convention" in the
// psABI). XLEN and FLEN are the sizes of an integer and a float argument register.
#include "passes/abi/classify.h"

typedef struct {
    uint64_t xlen, flen; // in bytes
} RiscvAbi;

typedef struct {
    uint32_t next_integer, next_float, count;
} RiscvRegisters;

// The one or two scalars of a struct that float registers can take.
typedef struct {
    Part parts[2];
    uint32_t count, float_count;
} Flattened;

static void start_riscv(Classifier *classifier) {
    Module *module = classifier->module;
    RiscvAbi *abi = classifier->state = arena_allocate(module->context, sizeof *abi);
    abi->xlen = classifier->target->pointer_bits / 8;
    const char *base = abi->xlen == 8 ? "lp64" : "ilp32";
    module_state_float_abi(module, classifier->target);
    Value flag = module_flag_value(module, SYMBOL_target_abi);
    Text name = symbol_text(module, value_tag(flag) == VALUE_NODE_STRING ? value_index(flag) : 0);
    const char *known = arena_format(module->context, "%s %sf %sd", base, base, base);
    if (!text_is_one_of(name, known))
        module_fail(module, NO_PLACE, "the module flag \"target-abi\" is '%s', and for this triple c-abi knows: %s",
                    arena_string(module->context, name), known);
    abi->flen = text_is(name, base) ? 0 : name.data[name.size - 1] == 'f' ? 4 : 8;
}

// Adds the scalars of `type`. False if the struct is not one float, two floats, or a float and an integer.
static bool flatten_for_floats(Classifier *classifier, const CType *type, uint64_t offset, Flattened *flat) {
    const RiscvAbi *abi = classifier->state;
    if (type->kind == C_UNION || (type->kind == C_COMPLEX && flat->count))
        return false;
    for (uint64_t i = 0; c_type_has_members(type) && i < c_member_count(type); i++)
        if (!flatten_for_floats(classifier, c_member(type, i).type, offset + c_member(type, i).offset, flat))
            return false;
    if (c_type_has_members(type))
        return true;
    bool is_float = type->kind == C_FLOAT && type->size <= abi->flen;
    bool is_integer =
        type->kind == C_INTEGER && (type->declared ? type->bits <= 8 * abi->xlen : type->size <= abi->xlen);
    if (flat->count == 2 || !(is_float || (is_integer && flat->count == flat->float_count)))
        return false;
    TypeId scalar = type->scalar;
    if (type->declared)
        scalar = type->declared->size <= abi->xlen ? type->declared->scalar
                                                   : type_integer(classifier->module, 8 * (uint32_t)abi->xlen);
    flat->parts[flat->count++] = (Part){scalar, offset, 0};
    flat->float_count += is_float;
    return true;
}

// False if it must follow the integer convention.
static bool pass_in_riscv_floats(Classifier *classifier, Passing *passing, const CType *type,
                                 RiscvRegisters *registers) {
    Flattened flat = {.count = 0};
    if (passing_is_variadic(classifier->plan, passing) || !flatten_for_floats(classifier, type, 0, &flat) ||
        !flat.float_count || registers->next_float + flat.float_count > registers->count ||
        registers->next_integer + flat.count - flat.float_count > registers->count)
        return false;
    for (uint32_t i = 0; i < flat.count; i++) {
        passing_add_part(classifier->module, passing, flat.parts[i].type, flat.parts[i].offset);
        if (type_is_float(flat.parts[i].type))
            note_registers(classifier, passing, "fa", registers->next_float++, 1);
        else
            note_registers(classifier, passing, "a", registers->next_integer++, 1);
    }
    passing->why = type->kind == C_FLOAT ? "it is a float" : "it holds a float, and at most one more scalar";
    if (passing == &classifier->plan->result && flat.count == 2)
        join_result_parts(classifier, passing,
                          flat.parts[1].offset % layout_alignment(classifier->module->layout, flat.parts[1].type));
    return true;
}

static void take_riscv_integers(Classifier *classifier, Passing *passing, RiscvRegisters *registers, uint32_t count) {
    uint32_t left = registers->count - registers->next_integer, taken = count < left ? count : left;
    note_registers(classifier, passing, "a", registers->next_integer, taken);
    if (taken < count)
        note_location(classifier, passing, taken ? "and the rest on the stack" : "on the stack");
    registers->next_integer += taken;
}

static void pass_in_riscv_integers(Classifier *classifier, Passing *passing, const CType *type,
                                   RiscvRegisters *registers) {
    Module *module = classifier->module;
    uint64_t xlen = ((const RiscvAbi *)classifier->state)->xlen;
    TypeId word = type_integer(module, 8 * (uint32_t)xlen);
    bool is_pair = type->size > xlen, is_aligned_pair = is_pair && type->alignment == 2 * xlen;
    const char *why = is_pair ? "it fits in two registers" : "it fits in one register";
    if (type->kind <= C_FLOAT)
        pass_coerced(classifier, passing, type->scalar, why);
    else if (is_aligned_pair)
        pass_coerced(classifier, passing, type_integer(module, 16 * (uint32_t)xlen), why);
    else
        pass_coerced(classifier, passing, is_pair ? type_array(module, word, 2) : word, why);
    passing->slot_alignment = is_aligned_pair ? 2 * xlen : xlen;
    if (is_aligned_pair && passing_is_variadic(classifier->plan, passing))
        registers->next_integer += registers->next_integer & 1;
    take_riscv_integers(classifier, passing, registers, 1 + is_pair);
}

// True if it is passed by address.
static bool classify_riscv_value(Classifier *classifier, Passing *passing, RiscvRegisters *registers) {
    const CType *type = nonempty_c_type(classifier, passing);
    if (!type || pass_in_riscv_floats(classifier, passing, type, registers))
        return false;
    if (type->size <= 2 * ((const RiscvAbi *)classifier->state)->xlen) {
        pass_in_riscv_integers(classifier, passing, type, registers);
        return false;
    }
    bool is_result = passing == &classifier->plan->result;
    pass_indirect(passing, is_result ? ABI_SRET : ABI_INDIRECT, type->alignment, "it does not fit in two registers");
    // Of a scalar, LLVM makes the copy.
    if (type->kind == C_FLOAT)
        passing_add_part(classifier->module, passing, type->scalar, 0);
    note_location(classifier, passing, is_result ? "in memory, at an address" : "the address of the caller's copy");
    take_riscv_integers(classifier, passing, registers, 1);
    return true;
}

static void classify_riscv(Classifier *classifier) {
    Plan *plan = classifier->plan;
    bool has_hidden_pointer = classify_riscv_value(classifier, &plan->result, &(RiscvRegisters){.count = 2});
    RiscvRegisters registers = {.next_integer = has_hidden_pointer, .count = 8};
    for (uint32_t i = 0; i < plan->count; i++)
        classify_riscv_value(classifier, &plan->arguments[i], &registers);
}

const PsAbi riscv_abi = {classify_riscv, start_riscv, .coerces_to_arrays = true, .returns_pairs = true,
                         .smallest_byval = UINT64_MAX};
