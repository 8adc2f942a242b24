// signext and zeroext make the sender of an integer extend it, and let the receiver rely on that. So they must stand
// exactly where the C ABI has the sender extend.
#include "passes/abi/signs.h"

static AttributeId stated_sign(const Module *module, AttributeSet set) {
    const Attribute *sign = set ? attributes_find_trait(module, set, STATES_SIGN) : NULL;
    return sign ? sign->kind : 0;
}

void fit_sign(Classifier *classifier, Passing *passing, const CType *type) {
    Module *module = classifier->module;
    const Plan *plan = classifier->plan;
    Extension extension = classifier->target->extension;
    bool is_result = passing == &plan->result, is_bool = type->scalar == TYPE_I1;
    if (type->kind != C_INTEGER || extension < (is_bool ? EXTENDS_BOOL : EXTENDS_ARGUMENTS)) {
        // On a variadic argument it binds only the sender, and may stand for C's promotion to int.
        passing->drops_sign = type_kind(module, passing->object) == TYPE_INTEGER && !passing_is_variadic(plan, passing);
        return;
    }
    if (extension == EXTENDS_TO_64 && type->scalar == TYPE_I32) {
        passing->drops_sign = true;
        passing_add_attribute(module, passing, ATTRIBUTE_signext);
        return;
    }
    if (type->size >= 4)
        return;
    AttributeId own = stated_sign(module, passing->attributes), declared = stated_sign(module, passing->declared);
    if (own && declared && own != declared)
        module_warn(module, plan->place, "this call has '%s' on an '%s', where its callee has '%s'",
                    attribute_table[own].name, type_string(module, passing->object), attribute_table[declared].name);
    if (own)
        return;
    // LLVM takes the callee's sign only at a plain direct call: not through an alias or a cast.
    if (declared && (!is_result || is_bool))
        passing_add_attribute(module, passing, declared);
    else if (is_bool)
        passing_add_attribute(module, passing, ATTRIBUTE_zeroext);
    else if (!declared)
        passing->lacks_sign = !is_result || extension >= EXTENDS_ALL;
}

// A result counts where it is sent. A parameter counts where it is declared, unless no other module can replace the
// function or call it by name.
static const Passing *find_missing_sign(const Module *module, const PlanSite *site, const Plan *plan) {
    const Global *function = site->call ? NULL : global_of(module, site->function);
    if (function && function->body && plan->result.lacks_sign)
        return &plan->result;
    if (function && global_is_local(function))
        return NULL;
    for (uint32_t i = 0; i < plan->count; i++)
        if (plan->arguments[i].lacks_sign && !plan->arguments[i].is_declared)
            return &plan->arguments[i];
    return NULL;
}

void warn_of_missing_signs(Module *module, const PlanSite *site, Plan *plan) {
    const Passing *bare = plan->has_checked_signs ? NULL : find_missing_sign(module, site, plan);
    if (!bare)
        return;
    plan->has_checked_signs = true;
    const char *role = bare == &plan->result
                           ? "the result"
                           : arena_format(module->context, "argument %u", (unsigned)(bare - plan->arguments));
    module_warn(module, site->place, "C extends an '%s' on this target, so %s needs signext or zeroext",
                type_string(module, bare->object), role);
}
