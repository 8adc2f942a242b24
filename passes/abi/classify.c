// What all the C ABI classifiers need.
#include "passes/abi/classify.h"

#include "ir/dialect/dialect.h"
#include "passes/abi/signs.h"

// The hint for a pointer to a va_list, where C's function takes the va_list itself.
#define VA_LIST_HINT "va_list"

const PsAbi *psabi_of(const Target *target) {
    static const PsAbi *const psabis[C_ABI_COUNT] = {
        [C_ABI_SYSV_64] = &sysv_64_abi, [C_ABI_WIN64] = &win64_abi,     [C_ABI_I386] = &i386_abi,
        [C_ABI_AAPCS] = &aapcs_abi,     [C_ABI_AAPCS64] = &aapcs64_abi, [C_ABI_RISCV] = &riscv_abi,
        [C_ABI_WASM] = &wasm_abi,
    };
    return target ? psabis[target->c_abi] : NULL;
}

bool llvm_is_at_least(Classifier *classifier, Version version) {
    if (classifier->oldest_llvm < version && !classifier->has_surveyed) {
        Version surveyed = module_dialect(classifier->module).versions.from;
        classifier->oldest_llvm = surveyed > classifier->oldest_llvm ? surveyed : classifier->oldest_llvm;
        classifier->has_surveyed = true;
    }
    return classifier->oldest_llvm >= version;
}

bool is_first_warning(Classifier *classifier, TypeId type) {
    bool is_first = !map_get(&classifier->warned, type);
    map_set(classifier->module->context, &classifier->warned, type, 1);
    return is_first;
}

// On x86-64 System V a va_list is an array, so C passes the pointer too. Elsewhere it passes what that points to.
static const CType *pointed_va_list(Classifier *classifier, Passing *passing) {
    Module *module = classifier->module;
    if (passing == &classifier->plan->result || passing->is_in_memory || !type_is_pointer(module, passing->object))
        module_fail(module, classifier->plan->place,
                    "the C type \"" VA_LIST_HINT "\" goes on a plain pointer argument");
    VaListShape shape = classifier->target->va_list_shape;
    TypeId pointer = type_pointer(module, TYPE_I8, 0), fields[] = {pointer, pointer, pointer, TYPE_I32, TYPE_I32};
    if (shape != VA_LIST_SYSV_64 && shape != VA_LIST_SYSV_X32) {
        passing->is_in_memory = true;
        passing->object = shape == VA_LIST_AAPCS64 ? type_struct(module, fields, COUNT_OF(fields), false)
                          : shape == VA_LIST_AAPCS ? type_struct(module, fields, 1, false)
                                                   : pointer;
    }
    return c_type_from_llvm(&classifier->types, passing->object);
}

static const CType *stated_c_type(Classifier *classifier, Passing *passing, Symbol hint) {
    Module *module = classifier->module;
    if (symbol_is(module, hint, VA_LIST_HINT))
        return pointed_va_list(classifier, passing);
    const CType *type = c_type_from_hint(&classifier->types, hint);
    const Type *object = type_of(module, passing->object);
    if (!object->is_sized || object->has_scalable || layout_size(module->layout, passing->object) != type->size)
        module_fail(module, classifier->plan->place, "the C type \"%s\" takes %llu bytes, and '%s' does not",
                    symbol_string(module, hint), (unsigned long long)type->size, type_string(module, passing->object));
    // An integer or a pointer in the IR is more exact than the hint, so it keeps its type and its signext or zeroext.
    if (type->kind <= C_POINTER && (object->kind == TYPE_INTEGER || object->kind == TYPE_POINTER))
        return c_type_from_llvm(&classifier->types, passing->object);
    return type;
}

static void check_c_attributes(Classifier *classifier, const Passing *passing) {
    Module *module = classifier->module;
    const char *problem = NULL;
    if (passing_has(module, passing, ATTRIBUTE_inalloca) || passing_has(module, passing, ATTRIBUTE_preallocated))
        problem = "inalloca and preallocated have no place in this target's C ABI";
    else if (passing_has(module, passing, ATTRIBUTE_sret) && !passing->is_in_memory)
        problem = "sret must be on one fixed parameter of a function that returns void";
    else if (passing_has(module, passing, ATTRIBUTE_inreg) && !classifier->plan->counts_inreg &&
             (passing->is_in_memory || type_is_aggregate(module, passing->object)))
        problem = "an inreg aggregate has no place in this target's C ABI";
    if (problem)
        module_fail(module, classifier->plan->place, "%s", problem);
}

const CType *passing_c_type(Classifier *classifier, Passing *passing) {
    Module *module = classifier->module;
    const Plan *plan = classifier->plan;
    if (passing->object == TYPE_VOID || (plan->sret_index != NO_SRET && passing == &plan->arguments[plan->sret_index]))
        return NULL;
    check_c_attributes(classifier, passing);
    if (passing_has_own_register(module, passing)) {
        passing->where = "as LLVM passes it";
        passing->why = "its attribute gives it a register of its own";
        return NULL;
    }
    const Attribute *hint = attributes_find_string(module, passing->attributes, SYMBOL_irtx_c_type);
    const CType *type =
        hint ? stated_c_type(classifier, passing, hint->value) : c_type_from_llvm(&classifier->types, passing->object);
    if (type) {
        fit_sign(classifier, passing, type);
        return type;
    }
    passing->where = "as LLVM passes it";
    passing->why = "it has no C type on this target";
    if (is_first_warning(classifier, passing->object))
        module_warn(module, plan->place, "'%s' has no C type on this target, so it is left as it is",
                    type_string(module, passing->object));
    return NULL;
}

const CType *nonempty_c_type(Classifier *classifier, Passing *passing) {
    const CType *type = passing_c_type(classifier, passing);
    if (!type || !type->is_empty)
        return type;
    pass_nothing(passing);
    return NULL;
}

void pass_nothing(Passing *passing) {
    passing->kind = ABI_COERCE;
    passing->why = "it is empty";
    passing->where = "nowhere";
}

void pass_coerced(Classifier *classifier, Passing *passing, TypeId type, const char *why) {
    passing_add_part(classifier->module, passing, type, 0);
    passing->why = why;
}

void pass_in_pieces(Classifier *classifier, Passing *passing, const CType *type, TypeId piece, const char *why) {
    for (uint64_t offset = 0; offset < type->size; offset += layout_size(classifier->module->layout, piece))
        passing_add_part(classifier->module, passing, piece, offset);
    passing->why = why;
}

void pass_indirect(Passing *passing, AbiKind kind, uint64_t alignment, const char *why) {
    passing->kind = kind;
    passing->alignment = alignment;
    passing->slot_holds_address = kind == ABI_INDIRECT;
    passing->why = why;
}

void join_result_parts(Classifier *classifier, Passing *result, bool is_packed) {
    Module *module = classifier->module;
    if (result->part_count != 2)
        return;
    Part first = result->parts[0], second = result->parts[1];
    TypeId pair = type_struct(module, (TypeId[]){first.type, second.type}, 2, is_packed);
    bool is_in_place = first.offset + layout_field_offset(module->layout, pair, 1) == second.offset;
    result->parts[0] = (Part){pair, first.offset, is_in_place ? 0 : second.offset};
    result->part_count = 1;
}

void note_location(Classifier *classifier, Passing *passing, const char *location) {
    if (classifier->explains)
        passing->where =
            passing->where ? arena_format(classifier->module->context, "%s, %s", passing->where, location) : location;
}

void note_registers(Classifier *classifier, Passing *passing, const char *bank, uint64_t first, uint64_t count) {
    for (uint64_t i = 0; classifier->explains && i < count; i++)
        note_location(classifier, passing,
                      arena_format(classifier->module->context, "%s%u", bank, (unsigned)(first + i)));
}

TypeId register_type(Classifier *classifier, const CType *type) {
    Module *module = classifier->module;
    TypeId element = type_scalar(module, type->scalar);
    // On most targets, older versions cannot pass a 16-bit float in a register.
    bool is_unusable = (element == TYPE_HALF && !llvm_is_at_least(classifier, 15)) ||
                       (element == TYPE_BFLOAT && !llvm_is_at_least(classifier, 19));
    if (type->kind == C_FLOAT)
        return is_unusable ? TYPE_FLOAT : element;
    bool fills_register = layout_bits(module->layout, type->scalar) == 8 * type->size;
    if (fills_register && !is_unusable && type_of(module, type->scalar)->count > 1)
        return type->scalar;
    return type_vector(module, TYPE_I32, type->size / 4, false);
}

uint32_t homogeneous_count(Classifier *classifier, const CType *type) {
    const CType *base = type->is_mixed ? NULL : type->base;
    if (!base || (base->kind == C_VECTOR && base->size != 8 && base->size != 16))
        return 0;
    if (type->size > MOST_HOMOGENEOUS_MEMBERS * base->size || type->size % base->size)
        return 0;
    if (type->unknown_union)
        refuse_unknown_union(classifier, type);
    return (uint32_t)(type->size / base->size);
}

void refuse_passing(Classifier *classifier, const Passing *passing, const char *format) {
    module_fail(classifier->module, classifier->plan->place, format, type_string(classifier->module, passing->object));
}

void refuse_unknown_union(Classifier *classifier, const CType *type) {
    module_fail(classifier->module, classifier->plan->place,
                "how '%s' is passed depends on its members, which its LLVM type does not show; state the C type of the "
                "argument or result, as in \"" C_TYPE_HINT "\"=\"u(dl)\"",
                type_string(classifier->module, type->unknown_union));
}
