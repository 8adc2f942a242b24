// The System V ABI for x86-64 and x32 ("Parameter Passing" in the AMD64 psABI).
#include "passes/abi/features.h"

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
    uint8_t used[MAX_EIGHTBYTES];  // the bytes up to the end of the data
    TypeId leaves[MAX_EIGHTBYTES]; // the type of its data if that is all of one type, else void
    const char *problem;           // why the class is MEMORY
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

static bool has_sysv_variant(const Classifier *classifier, CAbiVariant variant) {
    return classifier->target->c_abi_variants & variant;
}

static bool is_vector_of_one(const Classifier *classifier, const CType *type, TypeId element) {
    return type->kind == C_VECTOR && type->size == 8 && type_scalar(classifier->module, type->scalar) == element;
}

static uint8_t leaf_class(const Classifier *classifier, const CType *type, bool is_first) {
    if (type->kind <= C_POINTER || (type->kind == C_VECTOR && type->size < 8))
        return EIGHTBYTE_INTEGER;
    if (has_sysv_variant(classifier, SYSV_INTEGER_M64) && is_vector_of_one(classifier, type, TYPE_I64))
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
        bool is_alike = type->scalar && (!contents->used[i] || contents->leaves[i] == type->scalar);
        contents->leaves[i] = is_alike ? type->scalar : TYPE_VOID;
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
        if (is_lone_x87up && has_sysv_variant(classifier, SYSV_LONE_X87UP_IS_SSE))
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
    EightbyteClasses merged = {{0}};
    bool repeats = type->kind == C_ARRAY || type->kind == C_COMPLEX;
    uint64_t count = repeats ? type->size / type->members[0].type->size : type->member_count;
    for (uint64_t i = 0; i < count; i++) {
        CMember member = type->members[repeats ? 0 : i];
        uint64_t within = repeats ? i * member.type->size : member.offset;
        EightbyteClasses inner = classify_eightbytes(classifier, member.type, offset + within, contents);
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
        module_fail(classifier->module, classifier->plan->place,
                    "no register in \"target-features\" fits the vector in '%s', and macOS then departs from the psABI",
                    type_string(classifier->module, passing->object));
}

static EightbyteClasses classify_sysv_value(Classifier *classifier, const Passing *passing, const CType *type,
                                            EightbyteContents *contents) {
    if (has_sysv_variant(classifier, SYSV_CAPS_VECTOR_ALIGNMENT))
        check_apple_vectors(classifier, passing, type);
    if (type->size > 8 * MAX_EIGHTBYTES)
        return in_memory_because(contents, "class MEMORY: it is over 16 bytes");
    EightbyteClasses result = classify_eightbytes(classifier, type, 0, contents);
    const Plan *plan = classifier->plan;
    if (type->size > 16 && result.classes[0] != EIGHTBYTE_MEMORY) {
        if (passing != &plan->result && passing >= plan->arguments + plan->fixed_count)
            return in_memory_because(contents, "a variadic vector of over 16 bytes is passed in memory");
        if (!x86_has_registers_for(classifier, passing, type->size))
            return in_memory_because(contents, "the function has no vector register that wide");
        if (passing != &plan->result && type_of(classifier->module, plan->type)->is_variadic)
            module_fail(classifier->module, plan->place,
                        "'%s' belongs in a wide vector register, which LLVM does not use in a variadic function",
                        type_string(classifier->module, passing->object));
    }
    check_sysv_union(classifier, type, result.classes[0]);
    return result;
}

static TypeId eightbyte_type(Classifier *classifier, const CType *type, EightbyteClasses classes,
                             const EightbyteContents *contents, size_t index) {
    Module *module = classifier->module;
    TypeId leaf = contents->leaves[index];
    // The first of two parts takes all 8 bytes, so that a struct of both parts has the second at offset 8.
    uint32_t used = index == 0 && classes.classes[1] ? 8 : contents->used[index];
    if (classes.classes[index] == EIGHTBYTE_INTEGER) {
        if (type_is_pointer(module, leaf) && layout_size(module->layout, leaf) == used)
            return leaf;
        return used > 4 ? TYPE_I64 : used > 2 ? TYPE_I32 : used > 1 ? TYPE_I16 : TYPE_I8;
    }
    if (index == 0 && classes.classes[1] == EIGHTBYTE_SSEUP)
        return c_type_has_members(type) ? type_vector(module, TYPE_DOUBLE, type->size / 8, false)
                                        : register_type(classifier, type);
    if (used <= 4)
        return TYPE_FLOAT;
    bool has_two_floats = contents->used[index] == 8 && type_scalar(module, leaf) == TYPE_FLOAT;
    return has_two_floats ? type_vector(module, TYPE_FLOAT, 2, false) : TYPE_DOUBLE;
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
    for (size_t i = 0; i < 2; i++) {
        if (classes.classes[i] == EIGHTBYTE_INTEGER)
            note_location(classifier, passing, names[taken->integers++]);
        else if (classes.classes[i] == EIGHTBYTE_SSE)
            note_registers(classifier, passing, x86_vector_bank(type->size), taken->vectors++, 1);
        else
            continue;
        if (type->kind > C_POINTER)
            passing_add_part(classifier->module, passing, eightbyte_type(classifier, type, classes, contents, i),
                             8 * i);
    }
    if (type->kind <= C_POINTER)
        passing_add_part(classifier->module, passing, type->scalar, 0);
    passing->why = describe_classes(classifier, classes);
}

static void classify_sysv_result(Classifier *classifier, Passing *result, const CType *type) {
    Module *module = classifier->module;
    if (type->kind == C_COMPLEX && type->members[0].type->scalar == TYPE_X86_FP80) {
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
        pass_coerced(classifier, result, TYPE_X86_FP80, "classes X87 X87UP");
        note_location(classifier, result, "st0");
    } else {
        pass_in_sysv_registers(classifier, result, type, classes, &contents, &(SysVRegisters){0, 0});
    }
    if (result->part_count == 2) {
        result->parts[0].type = type_struct(module, (TypeId[]){result->parts[0].type, result->parts[1].type}, 2, false);
        result->part_count = 1;
    }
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
    if (classes.classes[0] == EIGHTBYTE_X87)
        contents.problem = "class X87 is passed in memory";
    if (!contents.problem && fits_sysv_registers(classes, *taken)) {
        pass_in_sysv_registers(classifier, argument, type, classes, &contents, taken);
        return;
    }
    const char *why = contents.problem ? contents.problem : "too few registers are left";
    note_location(classifier, argument, "on the stack");
    // LLVM spills a scalar rightly, except that before version 18 it splits an i128 and aligns it to 8.
    if (type->kind == C_FLOAT)
        pass_coerced(classifier, argument, register_type(classifier, type), why);
    else if (type->kind <= C_POINTER && type->size <= 8)
        pass_coerced(classifier, argument, type->scalar, why);
    else
        pass_indirect(argument, ABI_BYVAL, type->alignment > 8 ? type->alignment : 8, why);
}

void classify_x86_64(Classifier *classifier) {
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
