// Which versions of LLVM read a module. The from and until columns of the .def tables say it for each construct.
//
// The range may be too wide, as it leaves out what versions differ on beyond syntax. It is never too narrow: a version
// outside it does not read the module's text.
#ifndef IRTX_IR_DIALECT_DIALECT_H
#define IRTX_IR_DIALECT_DIALECT_H

#include "ir/module.h"

typedef enum {
#define FORM(id, name, from, until, advice) SYNTAX_##id,
#define LATE_FLAGS(opcode, flags, from)
#define LATE_CONSTANT(kind, name, from)
#define INSTEAD(keyword, advice)
#include "ir/dialect/forms.def"
    SYNTAX_COUNT
} SyntaxForm;

Versions form_versions(SyntaxForm form);
Construct form_construct(SyntaxForm form, Place place);

// What to write for a version that lacks a keyword.
const char *keyword_advice(const char *keyword, const char *otherwise);

// "LLVM 15 or later" and the like.
const char *versions_string(Context *context, Versions versions);

// Says which versions have a construct, and what to write for `wanted` unless that is 0.
const char *construct_objection(Context *context, const Construct *construct, Version wanted);

typedef struct {
    Construct from, until;    // the first construct that sets each end; it has no name if nothing narrows that end
    VECTOR(Construct) lacked; // by the versions that the module is for: each once for each top-level entity
} DialectSurvey;

static inline Versions survey_versions(const DialectSurvey *survey) {
    return (Versions){survey->from.versions.from, survey->until.versions.until};
}

// Looks at every construct that would be printed. It takes about as long as verifying does, so ask only when it
// matters.
DialectSurvey survey_dialect(const Module *module);

// The same for a module that is as it was parsed. It is quicker, and takes in what the text defines and never uses.
DialectSurvey survey_parsed_dialect(const Module *module);

// For a module that was just parsed and is to be transformed: warns about what irtx reads and no LLVM does, and about
// an inexact decimal that is the only sign of LLVM 23.
void warn_about_text(const Module *module);

// The module's own `dialect`, narrowed by the survey.
Dialect module_dialect(const Module *module);

// Whether no version that is too old for a form could read the module, or the text that it came from. It surveys only
// if it must.
bool module_is_past(const Module *module, SyntaxForm form);

// The version to assume where LLVM's versions differ and irtx must pick one, as for a built-in data layout: the newest
// in the range, but for typed pointers the nearest to 14, the last version that wrote them.
Version dialect_assumed_version(Dialect dialect);

#endif
