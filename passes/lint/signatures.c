// Lints signatures that were never lowered to the C ABI.
#include "ir/damage.h"
#include "ir/producer.h"
#include "passes/abi/classify.h"
#include "passes/abi/marks.h"
#include "passes/lint/lint.h"

static bool holds_one_float_type(const Module *module, TypeId type) {
    List fields = type_members(module, type);
    for (uint32_t i = 0; i < fields.count; i++)
        if (fields.items[i] != fields.items[0] || !type_is_float(type_scalar(module, fields.items[i])))
            return false;
    return fields.count <= MOST_HOMOGENEOUS_MEMBERS;
}

// Whether a struct is in no form that a front end lowers to. One may return two registers as a literal pair whose first
// part fills its register, and ARM passes up to four floats as they are. c-abi asks a narrower question, which forms it
// writes itself.
static bool is_unlowered_struct(const Module *module, const Target *target, TypeId type, bool is_result) {
    const Type *record = type_of(module, type);
    if (record->kind != TYPE_STRUCT || !record->members)
        return false;
    List fields = type_members(module, type);
    if (target && psabi_of(target)->keeps_homogeneous_structs && holds_one_float_type(module, type))
        return false;
    if (!is_result || record->is_named || fields.count > 2)
        return true;
    uint64_t first_bits = type_primitive_bits(module, fields.items[0]);
    return type_is_aggregate(module, fields.items[0]) || type_is_aggregate(module, fields.items[fields.count - 1]) ||
           (fields.count == 2 && first_bits && first_bits < (target ? target->pointer_bits : 64));
}

static void lint_signature(Module *module, const Target *target, Value value) {
    const Global *function = global_of(module, value);
    const Signature *signature = &function->signature;
    List parameters = type_members(module, signature->type);
    for (uint32_t i = 0; i <= parameters.count; i++) {
        bool is_result = i == parameters.count;
        TypeId type = is_result ? type_of(module, signature->type)->element : parameters.items[i];
        if (!is_unlowered_struct(module, target, type, is_result))
            continue;
        if (!is_marked_as_lowered(module, signature))
            module_warn(module, function->place,
                        "'%s' %s the struct '%s' as a value, which LLVM does not pass as C does; if C code is on the "
                        "other side, run -passes=c-abi",
                        value_string(module, value), is_result ? "returns" : "takes", type_string(module, type));
        return;
    }
}

void lint_unlowered_signatures(Module *module, const Target *target) {
    bool has_other_abi = target ? !psabi_of(target) : symbol_text(module, module->triple).size != 0;
    if (has_other_abi || lowering_compiler(module) || named_metadata_find(module, SYMBOL_irtx_c_abi_mark) ||
        (module->damage && module->damage->has_nodes))
        return;
    FOR_EACH_GLOBAL(value, module) {
        const Global *function = as_global(module, value, GLOBAL_FUNCTION);
        if (function && !function->intrinsic && !global_is_local(function) && !value_damage(module, value) &&
            (target ? target_convention_is_c(target, function->signature.convention) : !function->signature.convention))
            lint_signature(module, target, value);
    }
}
