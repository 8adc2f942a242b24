#include "ir/dialect/dialect.h"

Dialect module_dialect(const Module *module) {
    Dialect dialect = module->dialect;
    if (dialect.pointers == POINTERS_OPAQUE)
        dialect.versions.from = 15;
    return dialect;
}

Version dialect_assumed_version(Dialect dialect) {
    return dialect.pointers == POINTERS_TYPED ? 14 : dialect.versions.until;
}
