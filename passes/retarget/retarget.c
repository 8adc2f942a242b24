#include "passes/pass.h"

void run_retarget(const PassRun *run) {
    module_fail(run->module, NO_OFFSET, "this pass is not built yet");
}
