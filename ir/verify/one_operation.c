// Checks a single operation, for whoever edits a module and wants to know at once.
#include "ir/verify/verifier.h"

void verify_operation(const Module *module, const Global *function, const Inst *inst) {
    Verifier verifier = {.module = module, .level = VERIFY_TYPES, .place = inst->place, .function = function};
    verifier.candidates = module->dialect.versions; // so that no rule surveys the module
    check_operation(module, inst);
    verify_access_parts(&verifier, inst);
    verify_operand_types(&verifier, inst);
}
