// Puts together what a module is meant for and what it holds.
#include "ir/dialect/dialect.h"

enum { LAST_WITH_TYPED_POINTERS = 14 };

Dialect module_dialect(const Module *module) {
    DialectSurvey survey = survey_dialect(module);
    Dialect dialect = module->dialect;
    if (survey.from.version > dialect.versions.from)
        dialect.versions.from = survey.from.version;
    if (survey.until.version < dialect.versions.until)
        dialect.versions.until = survey.until.version;
    return dialect;
}

Version dialect_assumed_version(Dialect dialect) {
    Version version = dialect.versions.until;
    if (dialect.pointers == POINTERS_TYPED && version > LAST_WITH_TYPED_POINTERS)
        version = LAST_WITH_TYPED_POINTERS;
    return version > dialect.versions.from ? version : dialect.versions.from;
}
