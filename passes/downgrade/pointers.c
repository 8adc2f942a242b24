#include "passes/downgrade/pointers.h"

void make_pointers_typed(Module *module, Version version) {
    if (has_opaque_pointers(module))
        module_fail(module, NO_PLACE, "cannot write typed pointers for LLVM %d", version);
}
