// Reads the names that compilers leave in a module.
#include "ir/producer.h"

#include <stdlib.h>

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

Version producer_version(const Module *module) {
    static const char prefix[] = "clang version ";
    List nodes = named_metadata_nodes(module, SYMBOL_llvm_ident);
    Version version = 0;
    for (uint32_t i = 0; i < nodes.count; i++) {
        const char *text = symbol_string(module, tuple_first_string(module, nodes.items[i]));
        const char *found = strstr(text, prefix);
        long own = found && !strstr(text, "Apple") ? strtol(found + strlen(prefix), NULL, 10) : 0;
        if (own < OLDEST_LLVM || own > NEWEST_LLVM || (version && own != version))
            return 0;
        version = (Version)own;
    }
    return version;
}
