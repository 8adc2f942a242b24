// downgrade<N>: rewrites a module for an older LLVM.
#include "ir/verify/verify.h"
#include "passes/downgrade/pointers.h"
#include "passes/pass.h"
#include "support/log.h"

#include <stdlib.h>

static void refuse_what_is_left(void *module) {
    verify_module(module, VERIFY_ALL);
}

void run_downgrade(const PassRun *run) {
    Module *module = run->module;
    long version = run->option_count ? strtol(run->options[0].key, NULL, 10) : 0;
    if (version < OLDEST_LLVM || version >= NEWEST_LLVM)
        fail(module->context, "'downgrade' needs a version from %d to %d", OLDEST_LLVM, NEWEST_LLVM - 1);
    module->dialect.versions = (Versions){(Version)version, (Version)version};
    if (version <= 14)
        make_pointers_typed(module, (Version)version);
    if (!context_run_logged(module->context, refuse_what_is_left, module))
        context_abandon(module->context);
}
