// The System V ABI for x86-64 and x32 ("Parameter Passing" in the AMD64 psABI).
#include "passes/abi/features.h"
#include "passes/abi/storage.h"

#define MAX_EIGHTBYTES 8

typedef enum {
    EIGHTBYTE_NONE,
    EIGHTBYTE_INTEGER,
    EIGHTBYTE_SSE,
    EIGHTBYTE_SSEUP,
    EIGHTBYTE_X87,
    EIGHTBYTE_X87UP,
    EIGHTBYTE_MEMORY
} EightbyteClass;

typedef struct {
    uint8_t classes[MAX_EIGHTBYTES];
} EightbyteClasses;

// What the eightbytes hold, from which their LLVM types are picked.
typedef struct {
    uint8_t used[MAX_EIGHTBYTES]; // the bytes up to the end of the data
    const char *problem;          // why the class is MEMORY
} EightbyteContents;

typedef struct {
    uint32_t integers, vectors;
} SysVRegisters;

static uint8_t merge_eightbytes(uint8_t one, uint8_t other) {
    if (one == other || one == EIGHTBYTE_NONE || other == EIGHTBYTE_NONE)
        return one ? one : other;
    if (one == EIGHTBYTE_MEMORY || other == EIGHTBYTE_MEMORY)
        return EIGHTBYTE_MEMORY;
    if (one == EIGHTBYTE_INTEGER || other == EIGHTBYTE_INTEGER)
        return EIGHTBYTE_INTEGER;
    return one >= EIGHTBYTE_X87 || other >= EIGHTBYTE_X87 ? EIGHTBYTE_MEMORY : EIGHTBYTE_SSE;
}

static EightbyteClasses in_memory_because(EightbyteContents *contents, const char *problem) {
    if (!contents->problem)
        contents->problem = problem;
    return (EightbyteClasses){{EIGHTBYTE_MEMORY}};
}

static bool is_vector_of_one(const Classifier *classifier, const CType *type, TypeId element) {
    return type->kind == C_VECTOR && type->size == 8 && type_scalar(classifier->module, type->scalar) == element;
}

static uint8_t leaf_class(const Classifier *classifier, const CType *type, bool is_first) {
    if (type->kind <= C_POINTER || (type->kind == C_VECTOR && type->size < 8))
        return EIGHTBYTE_INTEGER;
    if (has_abi_variant(classifier, SYSV_INTEGER_M64) && is_vector_of_one(classifier, type, TYPE_I64))
        return EIGHTBYTE_INTEGER;
    if (type->scalar == TYPE_X86_FP80)
        return is_first ? EIGHTBYTE_X87 : EIGHTBYTE_X87UP;
    return is_first ? EIGHTBYTE_SSE : EIGHTBYTE_SSEUP;
}

static EightbyteClasses classify_leaf(const Classifier *classifier, const CType *type, uint64_t offset,
                                      EightbyteContents *contents) {
    if (offset % type->alignment)
        return in_memory_because(contents, "class MEMORY: it has an unaligned field");
    if (is_vector_of_one(classifier, type, TYPE_DOUBLE))
        return in_memory_because(contents, "class MEMORY: it has a vector of one double");
    EightbyteClasses result = {{0}};
    uint64_t end = offset + type->size;
    for (uint64_t i = offset / 8; 8 * i < end; i++) {
        result.classes[i] = leaf_class(classifier, type, i == offset / 8);
        uint8_t used = end - 8 * i < 8 ? (uint8_t)(end - 8 * i) : 8;
        if (used > contents->used[i])
            contents->used[i] = used;
    }
    return result;
}

// The "post merger cleanup", which applies to each aggregate in turn.
static EightbyteClasses clean_up_classes(const Classifier *classifier, EightbyteClasses merged, const CType *type,
                                         uint64_t offset, EightbyteContents *contents) {
    for (uint64_t i = offset / 8; type->size > 16 && 8 * i < offset + type->size; i++)
        if (merged.classes[i] != (i == offset / 8 ? EIGHTBYTE_SSE : EIGHTBYTE_SSEUP))
            return in_memory_because(contents, "class MEMORY: it is over 16 bytes");
    uint8_t previous = EIGHTBYTE_NONE;
    for (size_t i = 0; i < MAX_EIGHTBYTES; previous = merged.classes[i++]) {
        bool is_lone_x87up = merged.classes[i] == EIGHTBYTE_X87UP && previous != EIGHTBYTE_X87;
        if (is_lone_x87up && has_abi_variant(classifier, SYSV_LONE_X87UP_IS_SSE))
            merged.classes[i] = EIGHTBYTE_SSE;
        else if (is_lone_x87up || merged.classes[i] == EIGHTBYTE_MEMORY)
            return in_memory_because(contents, "class MEMORY: a long double shares its bytes");
        if (merged.classes[i] == EIGHTBYTE_SSEUP && previous != EIGHTBYTE_SSE && previous != EIGHTBYTE_SSEUP)
            merged.classes[i] = EIGHTBYTE_SSE;
    }
    return merged;
}

// The type is not empty, and ends within the last eightbyte.
static EightbyteClasses classify_eightbytes(const Classifier *classifier, const CType *type, uint64_t offset,
                                            EightbyteContents *contents) {
    if (!c_type_has_members(type))
        return classify_leaf(classifier, type, offset, contents);
    // gcc looks only at the scalars.
    if (offset % type->alignment && has_abi_variant(classifier, WITHOUT_GCC))
        return in_memory_because(contents, "class MEMORY: it has an unaligned field");
    EightbyteClasses merged = {{0}};
    for (uint64_t i = 0; i < c_member_count(type); i++) {
        CMember member = c_member(type, i);
        EightbyteClasses inner = classify_eightbytes(classifier, member.type, offset + member.offset, contents);
        for (size_t j = 0; j < MAX_EIGHTBYTES; j++)
            merged.classes[j] = merge_eightbytes(merged.classes[j], inner.classes[j]);
    }
    return clean_up_classes(classifier, merged, type, offset, contents);
}

// Fails if the unknown members of a union could change its class.
// Even a union of integers could hold a packed struct with an unaligned field, unless it is too small for one.
static void check_sysv_union(Classifier *classifier, const CType *type, uint8_t first_class) {
    bool is_certain = first_class == EIGHTBYTE_MEMORY || (type->size <= 2 && first_class == EIGHTBYTE_INTEGER);
    if (type->unknown_union && !is_certain)
        refuse_unknown_union(classifier, type);
}

// On macOS, clang aligns a vector only as far as the widest register, and returns every vector in registers.
static void check_apple_vectors(Classifier *classifier, const Passing *passing, const CType *type) {
    X86Level level = x86_features(classifier).level;
    uint64_t widest = level == X86_AVX512 ? 64 : level == X86_AVX ? 32 : 16;
    if ((type->holds_aligned_leaf && type->alignment > widest) ||
        (passing == &classifier->plan->result && is_vector_of_one(classifier, type, TYPE_DOUBLE)))
        refuse_passing(
            classifier, passing,
            "no register in \"target-features\" fits the vector in '%s', and macOS then departs from the psABI");
}

static EightbyteClasses classify_sysv_value(Classifier *classifier, const Passing *passing, const CType *type,
                                            EightbyteContents *contents) {
    if (has_abi_variant(classifier, SYSV_CAPS_VECTOR_ALIGNMENT))
        check_apple_vectors(classifier, passing, type);
    if (type->size > 8 * MAX_EIGHTBYTES)
        return in_memory_because(contents, "class MEMORY: it is over 16 bytes");
    EightbyteClasses result = classify_eightbytes(classifier, type, 0, contents);
    const Plan *plan = classifier->plan;
    if (type->size > 16 && result.classes[0] != EIGHTBYTE_MEMORY) {
        if (passing_is_variadic(plan, passing))
            return in_memory_because(contents, "a variadic vector of over 16 bytes is passed in memory");
        if (!x86_has_registers_for(classifier, passing, type->size))
            return in_memory_because(contents, "the function has no vector register that wide");
        if (passing != &plan->result && plan_is_variadic(classifier))
            refuse_passing(classifier, passing,
                           "'%s' belongs in a wide vector register, which LLVM does not use in a variadic function");
    }
    check_sysv_union(classifier, type, result.classes[0]);
    return result;
}

// The integer or the pointer that the eightbyte starts with, if that is all its data. Else all its bytes.
static TypeId integer_eightbyte_type(Classifier *classifier, const CType *type, uint64_t offset, uint32_t used) {
    const CType *leaf = stored_leaf_at(type, offset);
    if (!leaf && used == 1)
        return TYPE_I8; // the first of the bytes that fill up a union
    if (leaf && leaf->declared && leaf->declared->size < 2 * leaf->size)
        leaf = leaf->declared;
    bool is_whole = leaf && leaf->kind <= C_POINTER && leaf->scalar && leaf->size >= used && leaf->size <= 8;
    if (is_whole && leaf->kind == C_POINTER)
        return leaf->scalar;
    uint64_t size = is_whole ? leaf->size : type->size - offset;
    return type_integer(classifier->module, size < 8 ? 8 * (uint32_t)size : 64);
}

static TypeId stored_float_at(const CType *type, uint64_t offset) {
    const CType *leaf = stored_leaf_at(type, offset);
    return leaf && leaf->kind == C_FLOAT && leaf->size < 8 ? leaf->scalar : 0;
}

// By the one or two small floats that the eightbyte starts with.
static TypeId sse_eightbyte_type(Classifier *classifier, const CType *type, uint64_t offset, uint32_t used) {
    Module *module = classifier->module;
    TypeId first = stored_float_at(type, offset), upper = stored_float_at(type, offset + 4);
    TypeId second =
        first != TYPE_FLOAT && stored_float_at(type, offset + 2) ? stored_float_at(type, offset + 2) : upper;
    if (!first || (used > 4 && !upper))
        return TYPE_DOUBLE;
    if (first == TYPE_FLOAT && (!second || second == TYPE_FLOAT))
        return second ? type_vector(module, TYPE_FLOAT, 2, false) : TYPE_FLOAT;
    TypeId element = first == TYPE_FLOAT || second == TYPE_FLOAT ? TYPE_HALF : first;
    if (register_type(classifier, c_type_from_llvm(&classifier->types, element)) != element)
        return used > 4 ? TYPE_DOUBLE : TYPE_FLOAT;
    return used <= 2 && !second ? element : type_vector(module, element, upper ? 4 : 2, false);
}

static TypeId eightbyte_type(Classifier *classifier, const CType *type, EightbyteClasses classes,
                             const EightbyteContents *contents, size_t index) {
    if (classes.classes[index] == EIGHTBYTE_INTEGER)
        return integer_eightbyte_type(classifier, type, 8 * index, contents->used[index]);
    if (index || classes.classes[1] != EIGHTBYTE_SSEUP)
        return sse_eightbyte_type(classifier, type, 8 * index, contents->used[index]);
    const CType *lone = c_type_has_members(type) ? c_lone_member(type) : type;
    return lone ? register_type(classifier, lone) : type_vector(classifier->module, TYPE_DOUBLE, type->size / 8, false);
}

// The first of two parts must reach to where a struct of both has the second at offset 8.
static void widen_first_part(Module *module, Part *parts) {
    uint64_t first_size = layout_size(module->layout, parts[0].type);
    if (align_up(first_size, layout_alignment(module->layout, parts[1].type)) < 8)
        parts[0].type = type_is_float(type_scalar(module, parts[0].type)) ? TYPE_DOUBLE : TYPE_I64;
}

static const char *describe_classes(const Classifier *classifier, EightbyteClasses classes) {
    static const char *const names[] = {"NO_CLASS", "INTEGER", "SSE", "SSEUP", "X87", "X87UP"};
    if (!classifier->explains)
        return NULL;
    const char *text = classes.classes[1] ? "classes" : "class";
    for (size_t i = 0; i < MAX_EIGHTBYTES && (!i || classes.classes[i]); i++)
        text = arena_format(classifier->module->context, "%s %s", text, names[classes.classes[i]]);
    return text;
}

static void pass_in_sysv_registers(Classifier *classifier, Passing *passing, const CType *type,
                                   EightbyteClasses classes, const EightbyteContents *contents, SysVRegisters *taken) {
    static const char *const for_arguments[] = {"rdi", "rsi", "rdx", "rcx", "r8", "r9"};
    static const char *const for_results[] = {"rax", "rdx"};
    const char *const *names = passing == &classifier->plan->result ? for_results : for_arguments;
    const CType *first = stored_leaf_at(type, 0);
    bool is_integer = type->kind <= C_POINTER || (first && first->scalar == TYPE_I128);
    for (size_t i = 0; i < 2; i++) {
        if (classes.classes[i] == EIGHTBYTE_INTEGER)
            note_location(classifier, passing, names[taken->integers++]);
        else if (classes.classes[i] == EIGHTBYTE_SSE)
            note_registers(classifier, passing, x86_vector_bank(type->size), taken->vectors++, 1);
        else
            continue;
        if (!is_integer)
            passing_add_part(classifier->module, passing, eightbyte_type(classifier, type, classes, contents, i),
                             8 * i);
    }
    if (is_integer)
        passing_add_part(classifier->module, passing, first->scalar, 0);
    if (passing->part_count == 2)
        widen_first_part(classifier->module, passing->parts);
    passing->why = describe_classes(classifier, classes);
}

// On Windows, LLVM returns an x86_fp80 in memory under every convention.
static void check_x87_result(Classifier *classifier, const Passing *result) {
    if (classifier->target->c_convention == CONVENTION_win64cc)
        refuse_passing(classifier, result, "'%s' belongs in st0, where LLVM does not return it on this system");
}

static void classify_sysv_result(Classifier *classifier, Passing *result, const CType *type) {
    Module *module = classifier->module;
    if (type->kind == C_COMPLEX && type->members[0].type->scalar == TYPE_X86_FP80) {
        check_x87_result(classifier, result);
        pass_coerced(classifier, result, type_struct(module, (TypeId[]){TYPE_X86_FP80, TYPE_X86_FP80}, 2, false),
                     "class COMPLEX_X87");
        note_registers(classifier, result, "st", 0, 2);
        return;
    }
    EightbyteContents contents = {0};
    EightbyteClasses classes = classify_sysv_value(classifier, result, type, &contents);
    if (classes.classes[0] == EIGHTBYTE_MEMORY) {
        pass_indirect(result, ABI_SRET, type->alignment, contents.problem);
        note_location(classifier, result, "in memory, at the address in rdi");
    } else if (classes.classes[0] == EIGHTBYTE_X87) {
        check_x87_result(classifier, result);
        pass_coerced(classifier, result, TYPE_X86_FP80, "classes X87 X87UP");
        note_location(classifier, result, "st0");
    } else {
        pass_in_sysv_registers(classifier, result, type, classes, &contents, &(SysVRegisters){0, 0});
    }
    join_result_parts(classifier, result, false);
}

static bool fits_sysv_registers(EightbyteClasses classes, SysVRegisters taken) {
    for (size_t i = 0; i < 2; i++) {
        taken.integers += classes.classes[i] == EIGHTBYTE_INTEGER;
        taken.vectors += classes.classes[i] == EIGHTBYTE_SSE;
    }
    return taken.integers <= 6 && taken.vectors <= 8;
}

static void classify_sysv_argument(Classifier *classifier, Passing *argument, const CType *type, SysVRegisters *taken) {
    EightbyteContents contents = {0};
    EightbyteClasses classes = classify_sysv_value(classifier, argument, type, &contents);
    argument->slot_alignment = type->alignment > 8 ? type->alignment : 8;
    if (classes.classes[0] == EIGHTBYTE_X87)
        contents.problem = "class X87 is passed in memory";
    if (!contents.problem && fits_sysv_registers(classes, *taken)) {
        pass_in_sysv_registers(classifier, argument, type, classes, &contents, taken);
        return;
    }
    const char *why = contents.problem ? contents.problem : "too few registers are left";
    note_location(classifier, argument, "on the stack");
    // LLVM spills a scalar rightly, except an i128. Before version 18 it splits that and aligns it to 8, and before 20
    // it keeps r9 from the later arguments.
    Version spills_int128 = taken->integers == 6 ? 18 : 20;
    if (type->kind == C_FLOAT || (type->kind == C_VECTOR && type->size >= 16 && !contents.problem))
        pass_coerced(classifier, argument, register_type(classifier, type), why);
    else if (type->kind <= C_POINTER && (type->size <= 8 || llvm_is_at_least(classifier, spills_int128)))
        pass_coerced(classifier, argument, type->scalar, why);
    else if (type->size <= 8 && taken->integers == 6)
        pass_coerced(classifier, argument, type_integer(classifier->module, 8 * (uint32_t)type->size), why);
    else
        pass_indirect(argument, ABI_BYVAL, argument->slot_alignment, why);
}

static void classify_x86_64(Classifier *classifier) {
    Plan *plan = classifier->plan;
    const CType *result = nonempty_c_type(classifier, &plan->result);
    if (result)
        classify_sysv_result(classifier, &plan->result, result);
    bool has_hidden_pointer =
        plan->result.kind == ABI_SRET || (plan->result.kind == ABI_DIRECT && plan->result.is_in_memory);
    SysVRegisters taken = {has_hidden_pointer, 0};
    for (uint32_t i = 0; i < plan->count; i++) {
        const CType *type = nonempty_c_type(classifier, &plan->arguments[i]);
        if (type)
            classify_sysv_argument(classifier, &plan->arguments[i], type, &taken);
    }
}

const PsAbi sysv_64_abi = {classify_x86_64, x86_64_start, x86_site_variant, x86_site_planned, .returns_pairs = true};
