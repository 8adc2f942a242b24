// The versions of each form, and the words in which a construct that a version lacks is reported.
#include "ir/dialect/dialect.h"
#include "ir/globals.h"

static const Versions versions_of_forms[SYNTAX_COUNT] = {
#define FORM(id, name, from, until, advice) {from, until},
#define LATE_FLAGS(opcode, flags, from)
#define LATE_CONSTANT(kind, name, from)
#define INSTEAD(keyword, advice)
#include "ir/dialect/forms.def"
};

// Both are pairs of strings, and end in an empty one.
static const char words_of_forms[] =
#define FORM(id, name, from, until, advice) name "\0" advice "\0"
#define LATE_FLAGS(opcode, flags, from)
#define LATE_CONSTANT(kind, name, from)
#define INSTEAD(keyword, advice)
#include "ir/dialect/forms.def"
    ;

static const char advice_for_keywords[] =
#define FORM(id, name, from, until, advice)
#define LATE_FLAGS(opcode, flags, from)
#define LATE_CONSTANT(kind, name, from)
#define INSTEAD(keyword, advice) keyword "\0" advice "\0"
#include "ir/dialect/forms.def"
    ;

static const char *string_after(const char *string) {
    return string + strlen(string) + 1;
}

Versions form_versions(SyntaxForm form) {
    return versions_of_forms[form];
}

Construct form_construct(SyntaxForm form, Place place) {
    const char *name = words_of_forms;
    for (unsigned i = 0; i < 2 * form; i++)
        name = string_after(name);
    return (Construct){form_versions(form), place, name, string_after(name)};
}

const char *keyword_advice(const char *keyword, const char *otherwise) {
    for (const char *row = advice_for_keywords; *row; row = string_after(string_after(row)))
        if (strcmp(row, keyword) == 0)
            return string_after(row);
    return otherwise;
}

const char *versions_string(Context *context, Versions versions) {
    if (versions.from == versions.until && versions.until < NOW)
        return arena_format(context, "LLVM %u", versions.from);
    if (versions.until == NOW)
        return arena_format(context, "LLVM %u or later", versions.from);
    if (versions.from <= OLDEST_LLVM)
        return arena_format(context, "LLVM %u or older", versions.until);
    return arena_format(context, "LLVM %u to %u", versions.from, versions.until);
}

const char *construct_objection(Context *context, const Construct *construct, Version wanted) {
    const char *need = construct->versions.from == NEVER
                           ? "is read by no version of LLVM"
                           : arena_format(context, "needs %s", versions_string(context, construct->versions));
    if (wanted && construct->versions.from != NEVER)
        need = arena_format(context, "%s, but LLVM %u was requested", need, wanted);
    bool is_advised = *construct->advice && (wanted || construct->versions.from == NEVER);
    return arena_format(context, "%s %s%s%s", construct->name, need, is_advised ? "; " : "",
                        is_advised ? construct->advice : "");
}

// Such a variable has no size, and crashes LLVM 14 to 16. The type alone does no harm to the versions that read it.
static bool has_recursive_variable(const Module *module) {
    FOR_EACH_GLOBAL(value, module) {
        const Global *variable = as_global(module, value, GLOBAL_VARIABLE);
        if (variable && type_of(module, variable->value_type)->is_recursive)
            return true;
    }
    return false;
}

void warn_about_text(const Module *module) {
    bool has_warned[SYNTAX_COUNT] = {false};
    for (uint32_t i = 0; i < module->text_forms.count; i++) {
        const TextForm *found = &module->text_forms.items[i];
        const Construct *construct = &found->construct;
        if (has_warned[found->form])
            continue;
        has_warned[found->form] = true;
        if (construct->versions.from == NEVER ||
            (found->form == SYNTAX_recursive_struct && has_recursive_variable(module)))
            module_warn(module, construct->place, "%s", construct_objection(module->context, construct, 0));
        if (found->form == SYNTAX_inexact_decimal && module->dialect.versions.until == NEWEST_LLVM &&
            module_dialect(module).versions.from < construct->versions.from)
            module_warn(module, construct->place, "%s; %s", construct_objection(module->context, construct, 0),
                        construct->advice);
    }
}
