// Verifies and lints a module, and words the range of versions that read it.
#include "passes/lint/check.h"

#include "passes/lint/lint.h"

ReaderRange check_module(Module *module, VerifyLevel level) {
    ReaderRange readers = {0};
    BodyScreen screen = {is_plainly_sound, context_allocate(module->context, module->globals.count, sizeof(bool))};
    if (level == VERIFY_ALL)
        readers = verify_strictly(module, &screen);
    else
        verify_module(module, level);
    lint_module(module, screen.has_passed);
    context_free(module->context, screen.has_passed);
    return readers;
}

void report_versions(const Module *module, ReaderRange readers) {
    Context *context = module->context;
    if (!readers.until.version)
        return;
    if (readers.from.reason)
        module_note(module, readers.from.place, "%s", readers.from.reason);
    if (readers.until.reason)
        module_note(module, readers.until.place, "%s", readers.until.reason);
    const char *message =
        readers.from.version == readers.until.version
            ? arena_format(context, "only LLVM %u reads this file", readers.from.version)
            : arena_format(context, "LLVM %u to %u read this file", readers.from.version, readers.until.version);
    note_on(context, &module->sources.items[0].source, message);
}
