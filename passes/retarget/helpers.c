// Fits what the module needs from the run-time libraries to the new target, or refuses it. ties.def has the names.
#include "passes/retarget/retarget.h"

static const struct {
    uint32_t changes, traits;
    const char *why, *names;
} refused_symbols[] = {
#define REFUSED_SYMBOLS(changes, traits, why, names) {changes, traits, why, names},
#include "passes/retarget/ties.def"
};

static const struct {
    const char *name;
    uint32_t traits;
    const char *other_name;
    uint32_t other_traits;
} renamed_symbols[] = {
#define RENAMED_SYMBOL(name, traits, other_name, other_traits) {name, traits, other_name, other_traits},
#include "passes/retarget/ties.def"
};

static bool runtime_has_all(const Platform *platform, uint32_t traits) {
    return (platform->runtime & traits) == traits;
}

static void rename_helper(const Retarget *retarget, const char *from, uint32_t from_traits, const char *to,
                          uint32_t to_traits) {
    Value helper = find_declaration(retarget->module, text_of(from));
    if (helper && !runtime_has_all(&retarget->new_platform, from_traits) &&
        runtime_has_all(&retarget->new_platform, to_traits))
        rename_for_target(retarget, helper, text_of(to));
}

void retarget_helpers(const Retarget *retarget) {
    Module *module = retarget->module;
    for (size_t i = 0; i < COUNT_OF(renamed_symbols); i++) {
        rename_helper(retarget, renamed_symbols[i].name, renamed_symbols[i].traits, renamed_symbols[i].other_name,
                      renamed_symbols[i].other_traits);
        rename_helper(retarget, renamed_symbols[i].other_name, renamed_symbols[i].other_traits, renamed_symbols[i].name,
                      renamed_symbols[i].traits);
    }
    for (size_t i = 0; i < COUNT_OF(refused_symbols); i++) {
        if (!(retarget->changes & refused_symbols[i].changes) && !(retarget->lost_traits & refused_symbols[i].traits))
            continue;
        Value helper = find_matching_declaration(module, refused_symbols[i].names);
        if (helper)
            refuse_global(retarget, global_of(module, helper), refused_symbols[i].why);
    }
}

// The linker may take a constructor or destructor from the new target's libraries, even one that the module has a copy
// of, and there it returns nothing.
static bool loses_returned_this(const Retarget *retarget, const Global *function) {
    return (retarget->lost_traits & RETURNS_THIS) && function &&
           (global_is_declaration_for_linker(function) || word_is(function->linkage, IS_MERGED)) &&
           type_is_pointer(retarget->module, type_of(retarget->module, function->value_type)->element) &&
           name_matches(symbol_text(retarget->module, function->name), "_ZN* _ZZ*");
}

static bool drop_returned(Module *module, Signature *signature) {
    AttributeSet set = signature_parameter(module, signature, 0);
    if (!attributes_find(module, set, ATTRIBUTE_returned))
        return false;
    signature_set_parameter(module, signature, 0, attributes_remove(module, set, ATTRIBUTE_returned));
    signature->result = 0;
    return true;
}

void retarget_constructor_call(const Retarget *retarget, Builder *builder, Value call) {
    Module *module = retarget->module;
    const Inst *record = inst_of(module, call);
    const Global *callee = called_function(module, record);
    if (!loses_returned_this(retarget, callee) || !call_arguments(module, record).count)
        return;
    bool returns_this = drop_returned(module, &call_site_of(module, record)->signature) ||
                        attributes_find(module, signature_parameter(module, &callee->signature, 0), ATTRIBUTE_returned);
    if (!returns_this || record->type == TYPE_VOID)
        return;
    if (!types_match(module, record->type, value_type(module, call_argument(record, 0))))
        refuse_retarget(retarget, record->place,
                        "constructors do not return 'this' there, and this call reads it as another type");
    if (record->operation == WORD_musttail)
        refuse_retarget(retarget, record->place, "constructors do not return 'this' there, and this call is musttail");
    builder_move_before(builder, call);
    builder_replace(builder, call, build_cast(builder, OP_bitcast, call_argument(record, 0), record->type));
}

void retarget_constructor_declarations(const Retarget *retarget) {
    Module *module = retarget->module;
    FOR_EACH_GLOBAL(value, module) {
        if (loses_returned_this(retarget, as_global(module, value, GLOBAL_FUNCTION)))
            drop_returned(module, &global_of(module, value)->signature);
    }
}
