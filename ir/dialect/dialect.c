// Puts together what a module is meant for and what it holds.
#include "ir/dialect/dialect.h"

enum { LAST_WITH_TYPED_POINTERS = 14 };

Dialect module_dialect(const Module *module) {
    DialectSurvey survey = survey_dialect(module);
    Dialect dialect = module->dialect;
    dialect.versions = intersect_versions(dialect.versions, survey_versions(&survey));
    return dialect;
}

bool module_is_past(const Module *module, SyntaxForm form) {
    Version needed = form_versions(form).from;
    Dialect known = module->dialect;
    if (known.versions.until < needed)
        return false;
    if (known.versions.from >= needed || known.spelled_from >= needed ||
        (known.pointers == POINTERS_OPAQUE && form_versions(SYNTAX_opaque_pointer).from >= needed))
        return true;
    return module_dialect(module).versions.from >= needed;
}

Version dialect_assumed_version(Dialect dialect) {
    Version version = dialect.versions.until;
    if (dialect.pointers == POINTERS_TYPED && version > LAST_WITH_TYPED_POINTERS)
        version = LAST_WITH_TYPED_POINTERS;
    return version > dialect.versions.from ? version : dialect.versions.from;
}
