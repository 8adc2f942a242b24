// The procedure call standard for 32-bit ARM (AAPCS32): the base standard, and its VFP variant.
//
// LLVM gives an array of integers or floats consecutive registers, and splits or spills it as the standard says.
// But without NEON it takes vectors apart, so they are then passed as the doubles that fill the same registers.
#include "passes/abi/classify.h"
#include "passes/abi/storage.h"

// A larger aggregate is passed byval, which puts it in the same registers and stack slots with less code.
#define MAX_ARM_ARRAY_BYTES 64

typedef struct {
    uint32_t next_core;
    uint32_t free_singles; // a bit for each of s0 to s15
    bool has_used_stack;
    uint32_t holders[16]; // the argument that starts at each single, plus 1
    uint32_t widths[16];  // and how many singles it takes
    Passing *first_spill; // of the VFP candidates
    bool has_quads;
} ArmRegisters;

static bool function_has_neon(const Module *module, AttributeSet set) {
    const Attribute *list = attributes_find_string(module, set, SYMBOL_target_features);
    const Attribute *soft = attributes_find_string(module, set, SYMBOL_use_soft_float);
    bool has_neon = false;
    for (Text rest = symbol_text(module, list ? list->value : 0); rest.size;) {
        Text entry = text_split(&rest, ',');
        if (text_is_one_of(entry,
                           "-neon -fpregs -fp64 -d32 -vfp2 -vfp2sp -vfp3 -vfp3sp -vfp3d16 -vfp3d16sp +soft-float"))
            return false;
        has_neon |= text_is(entry, "+neon");
    }
    return has_neon && !(soft && symbol_is(module, soft->value, "true"));
}

// Vectors keep their types only if every definition has NEON, so that all of the module's calls agree with their
// callees.
static void start_arm(Classifier *classifier) {
    Module *module = classifier->module;
    bool *has_neon = classifier->state = arena_allocate(module->context, sizeof *has_neon);
    AttributeSet checked = 0;
    FOR_EACH_GLOBAL(value, module) {
        const Global *function = global_of(module, value);
        if (!function->body || (*has_neon && function->signature.function == checked))
            continue;
        checked = function->signature.function;
        *has_neon = function_has_neon(module, checked);
        if (!*has_neon)
            return;
    }
}

// Whether LLVM passes each float and vector in it rightly under its own type.
static bool has_usable_arm_types(Classifier *classifier, const CType *type) {
    if (type->kind == C_VECTOR) {
        TypeId element = type_scalar(classifier->module, type->scalar);
        return *(const bool *)classifier->state && (type->size == 8 || type->size == 16) && element != TYPE_HALF &&
               element != TYPE_BFLOAT && register_type(classifier, type) == type->scalar;
    }
    bool is_usable = c_type_has_members(type) || type->size > 2 || register_type(classifier, type) == type->scalar;
    for (uint32_t i = 0; is_usable && i < type->member_count; i++)
        is_usable = has_usable_arm_types(classifier, type->members[i].type);
    return is_usable;
}

// The number of members of a "co-processor register candidate", else 0. A variadic function has none.
static uint32_t vfp_member_count(Classifier *classifier, const Passing *passing, const CType *type) {
    uint32_t convention =
        classifier->plan->convention ? classifier->plan->convention : classifier->target->c_convention;
    if (convention != CONVENTION_arm_aapcs_vfpcc || plan_is_variadic(classifier))
        return 0;
    uint32_t count = homogeneous_count(classifier, type);
    if (count && c_type_has_members(type) && type->base->size == 2)
        refuse_passing(classifier, passing,
                       "'%s' is an aggregate of 16-bit floats, on which gcc and clang disagree for this target");
    return count;
}

static void pass_in_vfp(Classifier *classifier, Passing *passing, const CType *type, uint32_t count, const char *why) {
    if (has_usable_arm_types(classifier, type)) {
        pass_coerced(classifier, passing,
                     c_type_has_members(type) ? homogeneous_struct(&classifier->types, type) : type->scalar, why);
        return;
    }
    TypeId member = type->base->size >= 8 ? TYPE_DOUBLE : TYPE_FLOAT;
    count *= type->base->size == 16 ? 2 : 1;
    bool is_array = count > 1 || c_type_has_members(type);
    pass_coerced(classifier, passing, is_array ? type_array(classifier->module, member, count) : member, why);
}

static uint32_t singles_in(const CType *base) {
    return base->size < 4 ? 1 : (uint32_t)base->size / 4;
}

static void note_vfp_registers(Classifier *classifier, Passing *passing, const CType *type, uint32_t first_single,
                               uint32_t count) {
    uint32_t width = singles_in(type->base);
    note_registers(classifier, passing, width == 1 ? "s" : width == 2 ? "d" : "q", first_single / width, count);
}

static const char *vfp_reason(const CType *type) {
    return c_type_has_members(type) ? "it is a homogeneous aggregate" : "it is a float or a vector";
}

// Puts a candidate on the stack. LLVM would get two cases wrong: it aligns an array by its element, where the standard
// goes by the whole aggregate, and it might still find registers for the doubles of a 16-byte vector. In those cases,
// padding arguments use up the free registers, and the bytes are passed as floats or doubles of the right alignment.
static void spill_vfp_candidate(Classifier *classifier, Passing *argument, const CType *type, uint32_t count,
                                ArmRegisters *registers) {
    const char *why = "too few VFP registers are left";
    bool is_wide = type->natural_alignment >= 8;
    if (is_wide == (type->base->size >= 8) && (type->base->size < 16 || has_usable_arm_types(classifier, type))) {
        pass_in_vfp(classifier, argument, type, count, why);
    } else {
        argument->padding_type = TYPE_FLOAT;
        for (uint32_t free = registers->free_singles; free; free &= free - 1)
            argument->padding_count++;
        pass_coerced(classifier, argument,
                     type_array(classifier->module, is_wide ? TYPE_DOUBLE : TYPE_FLOAT, type->size / (is_wide ? 8 : 4)),
                     why);
    }
    note_location(classifier, argument, "on the stack");
    if (!registers->first_spill)
        registers->first_spill = argument;
    registers->free_singles = 0;
    registers->has_used_stack = true;
}

static void classify_vfp_candidate(Classifier *classifier, Passing *argument, const CType *type, uint32_t count,
                                   ArmRegisters *registers) {
    uint32_t width = singles_in(type->base);
    for (uint32_t first = 0; first + count * width <= 16; first += width) {
        uint32_t wanted = ((1u << count * width) - 1) << first;
        if ((registers->free_singles & wanted) == wanted) {
            registers->free_singles &= ~wanted;
            registers->holders[first] = (uint32_t)(argument - classifier->plan->arguments) + 1;
            registers->widths[first] = count * width;
            registers->has_quads |= width == 4 && !has_usable_arm_types(classifier, type);
            pass_in_vfp(classifier, argument, type, count, vfp_reason(type));
            note_vfp_registers(classifier, argument, type, first, count);
            return;
        }
    }
    spill_vfp_candidate(classifier, argument, type, count, registers);
}

static bool holds_vfp_register(const ArmRegisters *registers, uint32_t index) {
    for (size_t single = 0; single < COUNT_OF(registers->holders); single++)
        if (registers->holders[single] == index + 1)
            return true;
    return false;
}

// A 16-byte vector must start at an even d register, and later arguments fill any gap before it. LLVM sees only
// doubles, and would leave no gap. So the VFP arguments are sorted by register, with padding arguments in the gaps.
static void order_by_vfp_registers(Classifier *classifier, const ArmRegisters *registers) {
    Plan *plan = classifier->plan;
    plan->order = arena_allocate(classifier->module->context, plan->count * sizeof *plan->order);
    uint32_t single = 0;
    for (uint32_t turn = 0; turn < plan->count; turn++) {
        plan->order[turn] = turn;
        if (!holds_vfp_register(registers, turn))
            continue;
        uint32_t gap_start = single;
        while (!registers->holders[single])
            single++;
        plan->order[turn] = registers->holders[single] - 1;
        plan->arguments[plan->order[turn]].padding_type = TYPE_FLOAT;
        plan->arguments[plan->order[turn]].padding_count = single - gap_start;
        single += registers->widths[single];
    }
    if (registers->first_spill && registers->first_spill->padding_count)
        registers->first_spill->padding_count = 16 - single;
}

static void take_core_registers(Classifier *classifier, Passing *argument, const CType *type, ArmRegisters *registers) {
    if (type->natural_alignment >= 8)
        registers->next_core += registers->next_core & 1;
    uint64_t words = (type->size + 3) / 4, left = 4 - registers->next_core;
    if (words <= left) {
        note_registers(classifier, argument, "r", registers->next_core, words);
        registers->next_core += (uint32_t)words;
        return;
    }
    bool is_split = left && !registers->has_used_stack;
    note_registers(classifier, argument, "r", registers->next_core, is_split ? left : 0);
    note_location(classifier, argument, is_split ? "and the rest on the stack" : "on the stack");
    argument->why = "too few core registers are left";
    registers->next_core = 4;
    registers->has_used_stack = true;
}

static bool is_arm_scalar(Classifier *classifier, const CType *type) {
    return type->kind <= C_POINTER || (!c_type_has_members(type) && has_usable_arm_types(classifier, type));
}

static void classify_arm_argument(Classifier *classifier, Passing *argument, const CType *type,
                                  ArmRegisters *registers) {
    uint32_t count = vfp_member_count(classifier, argument, type);
    if (count) {
        classify_vfp_candidate(classifier, argument, type, count, registers);
        return;
    }
    uint64_t unit = type->natural_alignment >= 8 ? 8 : 4;
    const char *why = unit == 8 ? "it is passed as words, from an even register" : "it is passed as words";
    argument->slot_alignment = unit;
    if (is_arm_scalar(classifier, type))
        pass_coerced(classifier, argument, type->scalar, why);
    else if (!c_type_has_members(type) && type->size <= 4)
        pass_coerced(classifier, argument, TYPE_I32, why);
    else if (type->size > MAX_ARM_ARRAY_BYTES)
        pass_indirect(argument, ABI_BYVAL, unit, why);
    else
        pass_coerced(classifier, argument,
                     type_array(classifier->module, unit == 8 ? TYPE_I64 : TYPE_I32, align_up(type->size, unit) / unit),
                     why);
    take_core_registers(classifier, argument, type, registers);
}

static void classify_arm_result(Classifier *classifier, Passing *result, const CType *type) {
    uint32_t count = vfp_member_count(classifier, result, type);
    uint64_t words = (type->size + 3) / 4;
    if (count) {
        pass_in_vfp(classifier, result, type, count, vfp_reason(type));
        note_vfp_registers(classifier, result, type, 0, count);
        return;
    }
    if (is_arm_scalar(classifier, type)) {
        pass_coerced(classifier, result, type->scalar, "it is a scalar");
    } else if (words == 1) {
        pass_coerced(classifier, result,
                     type->size == 1   ? TYPE_I8
                     : type->size == 2 ? TYPE_I16
                                       : TYPE_I32,
                     "it fits in one word");
    } else if (type->kind == C_VECTOR && words <= 4) {
        pass_coerced(classifier, result, type_array(classifier->module, TYPE_I32, words), "it is a short vector");
    } else {
        pass_indirect(result, ABI_SRET, type->alignment, "it is over 4 bytes");
        result->most_received_alignment = 8; // gcc aligns its temporaries only as far as the stack is
        note_location(classifier, result, "in memory, at the address in r0");
        return;
    }
    note_registers(classifier, result, "r", 0, words);
}

static void classify_arm(Classifier *classifier) {
    Plan *plan = classifier->plan;
    const CType *result = nonempty_c_type(classifier, &plan->result);
    if (result)
        classify_arm_result(classifier, &plan->result, result);
    ArmRegisters registers = {.next_core = plan->result.kind == ABI_SRET, .free_singles = 0xFFFF};
    for (uint32_t i = 0; i < plan->count; i++) {
        const CType *type = nonempty_c_type(classifier, &plan->arguments[i]);
        if (type)
            classify_arm_argument(classifier, &plan->arguments[i], type, &registers);
    }
    if (registers.has_quads)
        order_by_vfp_registers(classifier, &registers);
}

const PsAbi aapcs_abi = {classify_arm, start_arm, .coerces_to_arrays = true, .keeps_homogeneous_structs = true,
                         .smallest_byval = MAX_ARM_ARRAY_BYTES + 1};
