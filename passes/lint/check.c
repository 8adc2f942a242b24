// Verifies a module, and words the range of versions that read it.
#include "passes/lint/check.h"

#include "ir/dialect/dialect.h"

void check_module(Module *module, VerifyLevel level) {
    verify_module(module, level);
}

void report_versions(const Module *module) {
    Context *context = module->context;
    DialectSurvey survey = survey_dialect(module);
    if (survey.from.construct)
        module_note(module, survey.from.place, "%s needs LLVM %u or later", survey.from.construct, survey.from.version);
    if (survey.until.construct)
        module_note(module, survey.until.place, "%s needs LLVM %u or older", survey.until.construct,
                    survey.until.version);
    note_on(context, &module->sources.items[0].source,
            arena_format(context, "this file is read by LLVM %u to %u", survey.from.version, survey.until.version));
}
