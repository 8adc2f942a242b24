#include "ir/verify/verify.h"
void verify_module(Module *module, VerifyLevel level) {
    (void)module;
    (void)level;
}
