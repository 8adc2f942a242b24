// The table of targets, and the look-ups in it.
#include "ir/target/target.h"

#include "ir/ir.h"
#include "support/output.h"

_Static_assert(SYSTEM_COUNT <= 64 && ENVIRONMENT_COUNT <= 64, "a Target holds each set in 64 bits");

// LLVM numbers the conventions of single architectures from here on.
enum { FIRST_TARGET_CONVENTION = 64 };

// The macros take every column by position, so a row that leaves one out does not compile.
#define AS_LIST(...)                                                                                                   \
    { __VA_ARGS__ }

static const InstructionSet instruction_sets[] = {
#define INSTRUCTION_SET(id, name, conventions, missing, x86_types, scalable, segments, byval, nacl, unwinding,         \
                        integers, floats)                                                                              \
    {ARCH_##id,                                                                                                        \
     NAME_IN_PLACE(name),                                                                                              \
     AS_LIST conventions,                                                                                              \
     AS_LIST missing,                                                                                                  \
     x86_types,                                                                                                        \
     scalable,                                                                                                         \
     segments,                                                                                                         \
     byval,                                                                                                            \
     nacl,                                                                                                             \
     unwinding,                                                                                                        \
     integers,                                                                                                         \
     floats},
#include "ir/target/targets.def"
};

enum {
#define LAYOUTS(name, list) name,
#include "ir/target/layouts.def"
};

static const VersionedLayout layout_lists[][MOST_LAYOUT_VERSIONS] = {
#define LAYOUTS(name, list) AS_LIST list,
#include "ir/target/layouts.def"
};

static const Target target_table[] = {
#define TARGET(id, order, on, with, object_format, strings, bits, convention, extends, list, abi, variants, c_scalars) \
    {.architecture = ARCH_##id,                                                                                        \
     .is_big_endian = (order),                                                                                         \
     .systems = (on),                                                                                                  \
     .environments = (with),                                                                                           \
     .format = FORMAT_##object_format,                                                                                 \
     .layouts = (strings),                                                                                             \
     .pointer_bits = (bits),                                                                                           \
     .c_convention = CONVENTION_##convention,                                                                          \
     .extension = (extends),                                                                                           \
     .va_list_shape = (list),                                                                                          \
     .c_abi = (abi),                                                                                                   \
     .c_abi_variants = (variants),                                                                                     \
     .scalars = AS_LIST c_scalars},
#include "ir/target/targets.def"
};

const Target *target_find(Triple triple) {
    for (size_t i = 0; i < COUNT_OF(target_table); i++) {
        const Target *row = &target_table[i];
        if (row->architecture == triple.architecture && row->is_big_endian == triple.is_big_endian &&
            (row->systems >> triple.system & 1) && (row->environments >> triple.environment & 1) &&
            row->format == triple.format)
            return row;
    }
    return NULL;
}

const Target *module_target(const Module *module) {
    return target_find(triple_parse(symbol_text(module, module->triple)));
}

static bool targets_compile_alike(const Target *one, const Target *other) {
    return strcmp(target_layout_string(one, NEWEST_LLVM), target_layout_string(other, NEWEST_LLVM)) == 0 &&
           one->format == other->format && one->c_convention == other->c_convention &&
           one->extension == other->extension && one->va_list_shape == other->va_list_shape;
}

void module_correct_triple(Module *module) {
    Text text = symbol_text(module, module->triple);
    const Target *meant = module_target(module), *compiled = target_find(triple_parse_by_position(text));
    if (!meant || (compiled && targets_compile_alike(meant, compiled)))
        return;
    const char *normalised = triple_normalise(module->context, text);
    module_warn(module, NO_PLACE, "llc would misread the triple '%s', since it does not normalise it; irtx uses '%s'",
                symbol_string(module, module->triple), normalised);
    module->triple = symbol_of(module, normalised);
}

void module_state_float_abi(Module *module, const Target *target) {
    if (target->c_abi != C_ABI_RISCV || module_flag_value(module, SYMBOL_target_abi))
        return;
    const char *name = arena_format(module->context, "%s%s", target->pointer_bits == 64 ? "lp64" : "ilp32",
                                    target->c_abi_variants & RISCV_DOUBLE_FLOAT ? "d" : "");
    Value flag[] = {constant_integer(module, TYPE_I32, FLAG_ERROR), make_value(VALUE_NODE_STRING, SYMBOL_target_abi),
                    make_value(VALUE_NODE_STRING, symbol_of(module, name))};
    named_metadata_append(module, SYMBOL_llvm_module_flags, node_add_tuple(module, flag, COUNT_OF(flag)));
}

static const InstructionSet *instruction_set_of(Architecture architecture) {
    for (size_t i = 0; i < COUNT_OF(instruction_sets); i++)
        if (instruction_sets[i].architecture == architecture)
            return &instruction_sets[i];
    return NULL;
}

const InstructionSet *target_instruction_set(const Target *target) {
    return instruction_set_of(target->architecture);
}

const InstructionSet *module_instruction_set(const Module *module) {
    return instruction_set_of(triple_parse(symbol_text(module, module->triple)).architecture);
}

const InstructionSet *instruction_set_named(Text name) {
    for (size_t i = 0; i < COUNT_OF(instruction_sets); i++)
        if (text_is(name, instruction_sets[i].name))
            return &instruction_sets[i];
    return NULL;
}

const char *instruction_set_names(Context *context) {
    Output names = {.context = context};
    for (size_t i = 0; i < COUNT_OF(instruction_sets); i++)
        put_format(&names, "%s%s", i ? ", " : "", instruction_sets[i].name);
    return output_finish(&names).data;
}

const VersionedLayout *target_layouts(const Target *target) {
    return layout_lists[target->layouts];
}

const char *target_layout_string(const Target *target, Version version) {
    const VersionedLayout *layouts = target_layouts(target);
    const char *text = NULL;
    for (size_t i = 0; i < MOST_LAYOUT_VERSIONS; i++)
        if (layouts[i].text && layouts[i].from <= version)
            text = layouts[i].text;
    return text;
}

static bool lists_convention(const uint8_t *conventions, uint32_t convention) {
    for (size_t i = 0; i < MOST_OWN_CONVENTIONS && conventions[i]; i++)
        if (conventions[i] == convention)
            return true;
    return false;
}

bool target_has_convention(const Target *target, uint32_t convention) {
    const InstructionSet *set = target_instruction_set(target);
    return convention >= FIRST_TARGET_CONVENTION ? lists_convention(set->conventions, convention)
                                                 : !lists_convention(set->missing_conventions, convention);
}

bool is_target_intrinsic(const Module *module, const Global *intrinsic) {
    return intrinsic_is((Intrinsic)intrinsic->intrinsic, IS_TIED_TO_TARGET) ||
           is_target_intrinsic_name(symbol_text(module, intrinsic->name));
}

typedef struct {
    Architecture architecture;
    uint8_t convention, pointer_bits;
    uint16_t c_abi_variants;
    Extension extension;
    VaListShape va_list_shape;
    CAbi c_abi; // C_ABI_UNKNOWN: the columns are the target's own
} OtherConvention;

static const OtherConvention other_conventions[] = {
#define C_CONVENTION(id, convention) {ARCH_##id, CONVENTION_##convention, .c_abi = C_ABI_UNKNOWN},
#define FOREIGN_CONVENTION(id, convention, bits, extends, list, abi, variants)                                         \
    {ARCH_##id, CONVENTION_##convention, bits, variants, extends, list, abi},
#include "ir/target/targets.def"
};

bool target_under_convention(const Target *target, uint32_t convention, Target *under) {
    *under = *target;
    if (convention == CONVENTION_ccc || convention == target->c_convention)
        return true;
    for (size_t i = 0; i < COUNT_OF(other_conventions); i++) {
        const OtherConvention *row = &other_conventions[i];
        if (row->architecture != target->architecture || row->convention != convention)
            continue;
        if (row->c_abi == C_ABI_UNKNOWN)
            return true;
        if (row->pointer_bits != target->pointer_bits)
            return false;
        under->extension = row->extension;
        under->va_list_shape = row->va_list_shape;
        under->c_abi = row->c_abi;
        under->c_abi_variants = row->c_abi_variants | (target->c_abi_variants & WITHOUT_GCC);
        return true;
    }
    return false;
}

bool target_convention_is_c(const Target *target, uint32_t convention) {
    return target_under_convention(target, convention, &(Target){0});
}

bool targets_pass_structs_alike(const Target *one, const Target *other) {
    unsigned rare = SYSV_INTEGER_M64 | SYSV_LONE_X87UP_IS_SSE | SYSV_CAPS_VECTOR_ALIGNMENT | WITHOUT_GCC;
    return one == other || (one->c_abi && one->c_abi == other->c_abi && one->c_convention == other->c_convention &&
                            !((one->c_abi_variants ^ other->c_abi_variants) & ~rare));
}

const char *why_no_target(Context *context, Text text) {
    Triple triple = triple_parse(text);
    if (!instruction_set_of(triple.architecture))
        return arena_format(context, "irtx knows the data layouts of %s only", instruction_set_names(context));
    if (triple.system == SYSTEM_UNKNOWN)
        return "irtx does not know its system";
    if (triple.environment == ENVIRONMENT_UNKNOWN)
        return "irtx does not know its environment";
    return "irtx does not know this architecture with this system, environment and object format";
}
