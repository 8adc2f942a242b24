// Checks the named metadata that LLVM gives a meaning (LangRef, "Module Flags Metadata").
#include "ir/damage.h"
#include "ir/verify/verifier.h"
#include "support/log.h"

static bool is_function_or_null(const Module *module, Value value) {
    return !value || as_global(module, strip_pointer_casts(module, value), GLOBAL_FUNCTION);
}

static void verify_flag_value(Verifier *verifier, const ModuleFlag *flag) {
    const Module *module = verifier->module;
    Text name = symbol_text(module, flag->name);
    int64_t number = 0;
    require(verifier, (flag->behaviour != FLAG_APPEND && flag->behaviour != FLAG_APPEND_UNIQUE) || is_node(flag->value),
            "a flag that appends must hold a node");
    bool is_number = flag->behaviour >= FLAG_MAX || text_is_one_of(name, "wchar_size SemanticInterposition");
    require(verifier, !is_number || is_integer_constant(module, flag->value, 0),
            "the module flag \"%s\" must hold an integer", symbol_string(module, flag->name));
    require_in(verifier, OLDEST_LLVM, 14, flag->behaviour != FLAG_MIN, "a module flag cannot have the behaviour 8");
    require(verifier, flag->behaviour != FLAG_MIN || !constant_as_integer(module, flag->value, &number) || number >= 0,
            "a flag that takes the minimum cannot be negative");
    require(verifier, !text_is(name, "Linker Options") || named_metadata_find(module, SYMBOL_llvm_linker_options),
            "write '!llvm.linker.options' in place of the flag \"Linker Options\"");
    List edges = tuple_operands(module, text_is(name, "CG Profile") ? flag->value : 0);
    for (uint32_t i = 0; i < edges.count; i++) {
        List edge = tuple_operands(module, edges.items[i]);
        require(verifier,
                edge.count == 3 && is_function_or_null(module, edge.items[0]) &&
                    is_function_or_null(module, edge.items[1]) && is_integer_constant(module, edge.items[2], 0),
                "each entry of \"CG Profile\" must hold a caller, a callee and a count");
    }
}

static void verify_module_flag(Verifier *verifier, Value node) {
    const Module *module = verifier->module;
    ModuleFlag flag;
    require(verifier, read_module_flag(module, node, &flag) && flag.behaviour > 0 && flag.behaviour <= FLAG_MIN,
            "a module flag must hold a behaviour from 1 to %d, a name and a value", FLAG_MIN);
    if (flag.behaviour == FLAG_REQUIRE) {
        List pair = tuple_operands(module, flag.value);
        require(verifier, pair.count == 2 && is_node_string(pair.items[0]),
                "a flag that requires another must hold that one's name and value");
        return;
    }
    require(verifier, !note_of(verifier, NOTE_FLAG, flag.name), "the module flag \"%s\" is set twice",
            symbol_string(module, flag.name));
    set_note(verifier, NOTE_FLAG, flag.name, node);
    verify_flag_value(verifier, &flag);
}

static void verify_flag_requirements(Verifier *verifier) {
    const Module *module = verifier->module;
    List nodes = named_metadata_nodes(module, SYMBOL_llvm_module_flags);
    Value unpaired = 0;
    for (uint32_t i = 0; i < nodes.count; i++) {
        ModuleFlag flag, required;
        read_module_flag(module, nodes.items[i], &flag);
        verifier->place = node_of(module, nodes.items[i])->place;
        if (text_is_one_of(symbol_text(module, flag.name),
                           "aarch64-elf-pauthabi-platform aarch64-elf-pauthabi-version"))
            unpaired = unpaired ? 0 : nodes.items[i];
        if (flag.behaviour != FLAG_REQUIRE)
            continue;
        List pair = tuple_operands(module, flag.value);
        require(verifier,
                read_module_flag(module, note_of(verifier, NOTE_FLAG, value_index(pair.items[0])), &required) &&
                    is_same_metadata(module, required.value, pair.items[1]),
                "the module has no flag \"%s\" with the value that this requires",
                symbol_string(module, value_index(pair.items[0])));
    }
    verifier->place = unpaired ? node_of(module, unpaired)->place : NO_PLACE;
    require_from(verifier, 19, !unpaired, "the flags for the platform and the version of the PAuth ABI go together");
}

// Older versions pass over the name, so only the verdict of a version looks at it.
static void verify_errno_tags(Verifier *verifier, const NamedMetadata *named) {
    const Module *module = verifier->module;
    if (!symbol_is(module, named->name, "llvm.errno.tbaa") || first_to_mean(verifier, 22) != 22 ||
        !rule_holds(verifier, (Versions){22, NOW}))
        return;
    List tags = list_of(module, named->nodes);
    verifier->place = named->place;
    require(verifier, tags.count, "'!llvm.errno.tbaa' needs an access tag");
    for (uint32_t i = 0; i < tags.count; i++) {
        List parts = tuple_operands(module, tags.items[i]);
        require(verifier, parts.count >= 3 && is_node(parts.items[0]), "'!llvm.errno.tbaa' can list only access tags");
        verify_access_tag(verifier, tags.items[i]);
    }
}

typedef struct {
    Verifier *verifier;
    const NamedMetadata *named;
    Value node;
} NamedEntry;

static void verify_named_entry(void *data) {
    const NamedEntry *entry = data;
    Verifier *verifier = entry->verifier;
    const Module *module = verifier->module;
    Symbol name = entry->named->name;
    verifier->place = entry->named->place;
    check_named_metadata_entry(module, entry->node, verifier->place);
    verify_node_use(verifier, entry->node, USE_IN_NODE);
    if (verifier->level != VERIFY_ALL)
        return;
    List operands = tuple_operands(module, entry->node);
    verifier->place = node_of(module, entry->node)->place;
    if (name == SYMBOL_llvm_module_flags)
        verify_module_flag(verifier, entry->node);
    if (name == SYMBOL_llvm_ident || name == SYMBOL_llvm_commandline)
        require(verifier, operands.count == 1 && is_node_string(operands.items[0]),
                "each entry of '!%s' must hold one string", symbol_string(module, name));
}

void verify_named_metadata(Verifier *verifier) {
    const Module *module = verifier->module;
    bool is_right = true;
    for (uint32_t i = 0; i < module->named_metadata.count; i++) {
        const NamedMetadata *named = &module->named_metadata.items[i];
        List nodes = list_of(module, named->nodes);
        for (uint32_t j = 0; j < nodes.count; j++)
            is_right &=
                context_attempt(module->context, verify_named_entry, &(NamedEntry){verifier, named, nodes.items[j]});
    }
    if (verifier->level != VERIFY_ALL || !is_right || (module->damage && module->damage->has_nodes))
        return;
    for (uint32_t i = 0; i < module->named_metadata.count; i++)
        verify_errno_tags(verifier, &module->named_metadata.items[i]);
    if (!module_is_damaged(module))
        verify_flag_requirements(verifier);
}
