// Checks that a global has only the properties that its kind can have.
#include "ir/verify/rules.h"

static void require_word(const Module *module, const Global *global, Word word, unsigned classes, const char *role) {
    if (word && (!word_is(word, classes) || word == WORD_external || word == WORD_default))
        module_fail(module, global->place, "'%s' cannot be stored as %s", word_table[word].name, role);
}

static void allow_property(const Module *module, const Global *global, bool is_allowed, const char *property) {
    if (!is_allowed)
        module_fail(module, global->place, "this kind of global cannot have '%s'", property);
}

static void check_alias_properties(const Module *module, const Global *alias) {
    if (!alias->initializer || !type_is_pointer(module, value_type(module, alias->initializer)))
        module_fail(module, alias->place, "an alias or an ifunc needs a pointer, not '%s'",
                    type_string(module, value_type(module, alias->initializer)));
    allow_property(module, alias, !alias->section, "section");
    if (alias->alignment || alias->comdat || alias->signature.function ||
        (alias->attachments && alias->kind == GLOBAL_ALIAS))
        module_fail(module, alias->place,
                    "an alias or an ifunc cannot have an alignment, a comdat or attributes, nor an alias metadata");
}

void check_global_properties(const Module *module, const Global *global) {
    bool is_function = global->kind == GLOBAL_FUNCTION, is_variable = global->kind == GLOBAL_VARIABLE;
    require_word(module, global, global->linkage, IS_LINKAGE, "a linkage");
    require_word(module, global, global->preemption, IS_PREEMPTION, "a preemption specifier");
    require_word(module, global, global->visibility, IS_VISIBILITY, "a visibility");
    require_word(module, global, global->storage, IS_STORAGE, "a DLL storage class");
    require_word(module, global, global->unnamed_addr, IS_UNNAMED_ADDR, "an 'unnamed_addr'");
    if (global->thread_local != WORD_thread_local)
        require_word(module, global, global->thread_local, IS_TLS_MODEL, "a thread-local model");
    if (global->alignment > LARGEST_ALIGNMENT || global->preferred_alignment > LARGEST_ALIGNMENT)
        check_alignment(module, 0, global->place);
    allow_property(module, global, !global->thread_local || !is_function, "thread_local");
    allow_property(module, global, !global->gc || is_function, "gc");
    allow_property(module, global, !global->preferred_alignment || is_function, "prefalign");
    allow_property(module, global, !global->code_model || is_variable, "code_model");
    if (global->sanitizers && !is_variable)
        module_fail(module, global->place, "only a variable can have a sanitizer's properties");
    if (is_function ? global->initializer != 0
                    : global->body || global->prefix || global->prologue || global->personality)
        module_fail(module, global->place, "only a function has a body and its data, and it has no initialiser");
    if (is_function &&
        (type_kind(module, global->value_type) != TYPE_FUNCTION || global->signature.type != global->value_type))
        module_fail(module, global->place, "a function needs one function type, not '%s'",
                    type_string(module, global->value_type));
    if (is_variable)
        check_type_role(module, global->value_type, ROLE_VARIABLE, global->place);
    else if (!is_function)
        check_alias_properties(module, global);
}

void check_comdat_kind(const Module *module, Word kind, Place place) {
    if (!word_is(kind, IS_COMDAT_KIND))
        module_fail(module, place, "expected 'any', 'exactmatch', 'largest', 'nodeduplicate' or 'samesize'");
}
