// Checks that typed pointers point to what they are used for, as LLVM 14 does, and 15 where pointers are typed.
#include "ir/verify/verifier.h"

static Version last_with_pointees(const Verifier *verifier) {
    return verifier->module->dialect.pointers == POINTERS_TYPED ? LAST_WITH_POINTEES : LAST_WITH_POINTEES - 1;
}

void require_same_pointees(Verifier *verifier, TypeId wanted, TypeId given) {
    require_in(verifier, OLDEST_LLVM, last_with_pointees(verifier), !verifier->checks_pointees,
               "'%s' and '%s' are different types; add a bitcast", type_name(verifier, wanted),
               type_name(verifier, given));
}

static void require_pointee(Verifier *verifier, TypeId pointer, TypeId pointee, const char *user) {
    const Module *module = verifier->module;
    TypeId own = type_of(module, type_scalar(module, pointer))->element;
    require_in(verifier, OLDEST_LLVM, last_with_pointees(verifier), own == pointee || !own,
               "'%s' needs a pointer to '%s', not '%s'; add a bitcast", user, type_name(verifier, pointee),
               type_name(verifier, pointer));
}

static void verify_attribute_pointees(Verifier *verifier, AttributeSet set, TypeId pointer) {
    const Module *module = verifier->module;
    if (!set || !type_is_pointer(module, pointer))
        return;
    FOR_EACH_ATTRIBUTE(each, module, set) {
        AttributeKind kind = (AttributeKind)each.record->kind;
        if (attribute_form(each.record) == ARGUMENTS_TYPE && each.record->type && kind != ATTRIBUTE_sret)
            require_pointee(verifier, pointer, each.record->type, attribute_table[kind].name);
        require_in(verifier, OLDEST_LLVM, last_with_pointees(verifier),
                   kind != ATTRIBUTE_swifterror || type_is_pointer(module, type_of(module, pointer)->element),
                   "'swifterror' needs a pointer to a pointer");
    }
}

// Also takes a constant expression.
void verify_pointees(Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    for (uint32_t i = 0; verifier->may_lack_text && i < inst->operand_count; i++)
        if (value_tag(inst->operands[i]) == VALUE_GLOBAL && global_of(module, inst->operands[i])->is_stand_in)
            return; // its type is a guess
    if (inst->opcode == OP_getelementptr)
        require_pointee(verifier, value_type(module, gep_base(inst)), inst->source_type, opcode_name(inst));
    if (inst->opcode >= OP_load && inst->opcode <= OP_atomicrmw)
        require_pointee(verifier, value_type(module, access_pointer(inst)), access_type(module, inst),
                        opcode_name(inst));
    if (!inst_is(inst, IS_CALL))
        return;
    const Signature *signature = &call_site_of(module, inst)->signature;
    List arguments = call_arguments(module, inst);
    require_pointee(verifier, value_type(module, call_callee(inst)), signature->type, opcode_name(inst));
    for (uint32_t i = 0; signature->parameters && i < arguments.count; i++)
        verify_attribute_pointees(verifier, signature_parameter(module, signature, i),
                                  value_type(module, arguments.items[i]));
}

void verify_global_pointees(Verifier *verifier, const Global *global) {
    const Module *module = verifier->module;
    TypeId initial = value_type(module, global->initializer);
    if (global->kind == GLOBAL_ALIAS)
        require_pointee(verifier, initial, global->value_type, "alias");
    TypeId resolver = global->kind == GLOBAL_IFUNC ? type_of(module, initial)->element : 0;
    if (resolver)
        require_in(verifier, 14, last_with_pointees(verifier),
                   type_kind(module, resolver) == TYPE_FUNCTION && !type_members(module, resolver).count &&
                       type_of(module, type_of(module, resolver)->element)->element == global->value_type,
                   "the resolver of an ifunc must take nothing, and return a pointer to the ifunc's type");
    List parameters =
        list_of(module, global->kind == GLOBAL_FUNCTION ? type_of(module, global->value_type)->members : 0);
    for (uint32_t i = 0; !global->intrinsic && i < parameters.count; i++)
        verify_attribute_pointees(verifier, signature_parameter(module, &global->signature, i), parameters.items[i]);
}
