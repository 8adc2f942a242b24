// Reads the names that compilers leave in a module.
#include "ir/producer.h"

#include <stdlib.h>

// Sets `*place` only if an entry of !llvm.ident names the compiler.
static const char *find_lowering_compiler(const Module *module, Place *place) {
    static const struct {
        char name[6], ident[12];
    } compilers[] = {{"clang", "clang"}, {"rustc", "rustc"}, {"ldc", "ldc version"}};
    List nodes = named_metadata_nodes(module, SYMBOL_llvm_ident);
    for (uint32_t i = 0; i < nodes.count; i++) {
        const char *text = symbol_string(module, tuple_first_string(module, nodes.items[i]));
        for (size_t j = 0; j < COUNT_OF(compilers); j++) {
            if (!strstr(text, compilers[j].ident))
                continue;
            *place = node_of(module, nodes.items[i])->place;
            return compilers[j].name;
        }
    }
    // An older rustc writes no !llvm.ident, but names the module after its code generation unit.
    return strstr(symbol_string(module, module->source_filename), "-cgu.") ? "rustc" : NULL;
}

const char *lowering_compiler(const Module *module) {
    return find_lowering_compiler(module, &(Place){NO_PLACE});
}

Place lowering_compiler_place(const Module *module) {
    Place place = NO_PLACE;
    find_lowering_compiler(module, &place);
    return place;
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
