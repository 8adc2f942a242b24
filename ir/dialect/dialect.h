// Which versions of LLVM read a module. The from and until columns of the .def tables say it for each construct.
//
// The range may be too wide, as it leaves out what versions differ on beyond syntax. It is never too narrow: a version
// outside it does not read the module's text.
#ifndef IRTX_IR_DIALECT_DIALECT_H
#define IRTX_IR_DIALECT_DIALECT_H

#include "ir/module.h"

typedef enum {
#define FORM(id, name, from, until) SYNTAX_##id,
#define LATE_FLAGS(opcode, flags, from)
#define LATE_CONSTANT(kind, name, from)
#include "ir/dialect/forms.def"
    SYNTAX_COUNT
} SyntaxForm;

Versions form_versions(SyntaxForm form);

// One end of the range, and the first construct that sets it.
typedef struct {
    Version version;
    const char *construct; // for a message; NULL if nothing narrows this end
    Place place;
} DialectLimit;

typedef struct {
    DialectLimit from, until;
} DialectSurvey;

// Looks at every construct in the module. It takes about as long as verifying does, so ask only when it matters.
DialectSurvey survey_dialect(const Module *module);

// The module's own `dialect`, narrowed by the survey.
Dialect module_dialect(const Module *module);

// Whether no version that is too old for a form could read the module, or the text that it came from. It surveys only
// if it must.
bool module_is_past(const Module *module, SyntaxForm form);

// The version to assume where LLVM's versions differ and irtx must pick one, as for a built-in data layout: the newest
// in the range, but for typed pointers the nearest to 14, the last version that wrote them.
Version dialect_assumed_version(Dialect dialect);

#endif
