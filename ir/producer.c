// Reads the names that compilers leave in a module.
#include "ir/producer.h"

const char *lowering_compiler(const Module *module) {
    List nodes = named_metadata_nodes(module, SYMBOL_llvm_ident);
    for (uint32_t i = 0; i < nodes.count; i++) {
        const char *text = symbol_string(module, tuple_first_string(module, nodes.items[i]));
        if (strstr(text, "clang") || strstr(text, "rustc"))
            return strstr(text, "clang") ? "clang" : "rustc";
    }
    // An older rustc writes no !llvm.ident, but names the module after its code generation unit.
    return strstr(symbol_string(module, module->source_filename), "-cgu.") ? "rustc" : NULL;
}
