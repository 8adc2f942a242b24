// Verifies a module, and words the range of versions that read it.
#include "passes/lint/check.h"

ReaderRange check_module(Module *module, VerifyLevel level) {
    if (level == VERIFY_ALL)
        return verify_strictly(module);
    verify_module(module, level);
    return (ReaderRange){0};
}

void report_versions(const Module *module, ReaderRange readers) {
    Context *context = module->context;
    if (!readers.until.version)
        return;
    if (readers.from.reason)
        module_note(module, readers.from.place, "%s", readers.from.reason);
    if (readers.until.reason)
        module_note(module, readers.until.place, "%s", readers.until.reason);
    note_on(context, &module->sources.items[0].source,
            arena_format(context, "this file is read by LLVM %u to %u", readers.from.version, readers.until.version));
}
