#include "passes/pass.h"

void run_abi_rules(const PassRun *run) {
    module_fail(run->module, NO_OFFSET, "this pass is not built yet");
}
