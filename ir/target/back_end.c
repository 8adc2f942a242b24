// Looks up the rows of back_ends.def.
#include "ir/target/back_end.h"

static const struct {
    uint8_t architecture;
    CodeGenerator generator;
} code_generators[] = {
#define CODE_GENERATOR(architecture, back_end, traits, first_with_minimum)                                             \
    {ARCH_##architecture, {BACK_END_##back_end, traits, first_with_minimum}},
#include "ir/target/back_ends.def"
};

static const struct {
    uint8_t architecture;
    Version from;
    char specification[18], older[12];
} late_specifications[] = {
#define LAYOUT(architecture, specification, from, older) {ARCH_##architecture, from, specification, older},
#include "ir/target/back_ends.def"
};

static const struct {
    const char *prefix, *names;
} lasting_target_intrinsics[] = {
#define TARGET_INTRINSICS(prefix, names) {prefix, names},
#include "ir/target/back_ends.def"
};

CodeGenerator code_generator_for(Triple triple) {
    size_t row = 0;
    while (row + 1 < COUNT_OF(code_generators) && code_generators[row].architecture != triple.architecture)
        row++;
    CodeGenerator generator = code_generators[row].generator;
    generator.traits |= triple.system == SYSTEM_LINUX ? HAS_EXP10 : 0;
    return generator;
}

Text specification_in_version(Triple triple, Text specification, Version version) {
    for (size_t i = 0; i < COUNT_OF(late_specifications); i++)
        if (late_specifications[i].architecture == triple.architecture && version < late_specifications[i].from &&
            text_is(specification, late_specifications[i].specification))
            specification = text_of(late_specifications[i].older);
    return specification;
}

bool is_lasting_target_intrinsic(Text name) {
    for (size_t i = 0; i < COUNT_OF(lasting_target_intrinsics); i++) {
        size_t size = strlen(lasting_target_intrinsics[i].prefix);
        if (text_starts_with(name, lasting_target_intrinsics[i].prefix) &&
            text_is_one_of((Text){name.data + size, name.size - size}, lasting_target_intrinsics[i].names))
            return true;
    }
    return false;
}
