// Reads the names that compilers leave in a module.
#include "ir/producer.h"

const char *lowering_compiler(const Module *module) {
    static const char compilers[][6] = {"clang", "rustc", "ldc"};
    List nodes = named_metadata_nodes(module, SYMBOL_llvm_ident);
    for (uint32_t i = 0; i < nodes.count; i++) {
        const char *text = symbol_string(module, tuple_first_string(module, nodes.items[i]));
        for (size_t j = 0; j < COUNT_OF(compilers); j++)
            if (strstr(text, compilers[j]))
                return compilers[j];
    }
    // An older rustc writes no !llvm.ident, but names the module after its code generation unit.
    return strstr(symbol_string(module, module->source_filename), "-cgu.") ? "rustc" : NULL;
}
