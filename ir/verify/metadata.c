// Checks the shape of the metadata that LLVM gives a meaning: attachments, module flags and the like.
#include "ir/verify/verifier.h"

enum { FLAG_REQUIRE = 3, FLAG_APPEND = 5, FLAG_APPEND_UNIQUE = 6, FLAG_MIN = 8, FLAG_LAST_BEHAVIOUR = 8 };

static bool is_node(Value value) {
    return value_tag(value) == VALUE_NODE;
}
static bool is_node_string(Value value) {
    return value_tag(value) == VALUE_NODE_STRING;
}

static bool is_integer_constant(const Module *module, Value value, TypeId type_or_any) {
    return value && value_tag(value) == VALUE_CONSTANT && !constant_is_undefined(module, value) &&
           (type_or_any ? value_type(module, value) == type_or_any
                        : type_is_integer(module, value_type(module, value)));
}

// LLVM 14 and 16 see that two equal bounds give no range only if they are 0 or -1.
static bool is_surely_no_range(const Module *module, Value lower, Value upper) {
    int64_t bound = 0;
    return lower == upper && constant_as_integer(module, lower, &bound) && (bound == 0 || bound == -1);
}

static bool is_range(const Module *module, const Inst *inst, List operands) {
    for (uint32_t i = 0; i < operands.count; i++)
        if (!is_integer_constant(module, operands.items[i], type_scalar(module, inst->type)) ||
            (i % 2 && is_surely_no_range(module, operands.items[i - 1], operands.items[i])))
            return false;
    return (inst->opcode == OP_load || inst_is(inst, IS_CALL)) && operands.count && operands.count % 2 == 0;
}

// After inlining, many different sets of attachments share one long list.
static bool is_scope_list(Verifier *verifier, Value list) {
    const Module *module = verifier->module;
    if (map_get(&verifier->checked_scope_lists, list))
        return true;
    List scopes = tuple_operands(module, list);
    for (uint32_t i = 0; i < scopes.count; i++) {
        List scope = tuple_operands(module, scopes.items[i]);
        if (scope.count < 2 || scope.count > 3 || !is_node(scope.items[1]))
            return false;
    }
    map_set(module->context, &verifier->checked_scope_lists, list, true);
    return true;
}

// LLVM upgrades a tag that does not start with a node.
static bool is_access_tag(const Module *module, const Inst *inst, List tag) {
    bool accesses_memory = inst->opcode == OP_load || inst->opcode == OP_store || inst->opcode == OP_call ||
                           inst->opcode == OP_va_arg || inst->opcode == OP_atomicrmw || inst->opcode == OP_cmpxchg;
    if (tag.count < 3 || !is_node(tag.items[0]))
        return accesses_memory;
    List base = tuple_operands(module, tag.items[0]);
    bool is_sized_format = base.count >= 3 && is_node(base.items[0]);
    return accesses_memory && tag.count <= 4u + is_sized_format && is_node(tag.items[1]) &&
           is_integer_constant(module, tag.items[2], 0);
}

static bool is_annotation(Verifier *verifier, List operands, bool may_nest) {
    for (uint32_t i = 0; i < operands.count; i++) {
        bool is_tuple = may_nest && as_node(verifier->module, operands.items[i], NODE_TUPLE);
        if (is_tuple ? !is_annotation(verifier, tuple_operands(verifier->module, operands.items[i]), false)
                     : !is_node_string(operands.items[i]))
            return false;
    }
    return operands.count || !may_nest;
}

// What is wrong with an attachment, or NULL.
static const char *attachment_fault(Verifier *verifier, const Inst *inst, Symbol kind, Value node) {
    const Module *module = verifier->module;
    List operands = tuple_operands(module, node);
    bool gives_pointer = type_is_pointer(module, inst->type);
    bool holds_size = operands.count == 1 && is_integer_constant(module, operands.items[0], TYPE_I64);
    switch (kind) {
    case SYMBOL_tbaa:
        return is_access_tag(module, inst, operands) ? NULL
                                                     : "a memory access, and a base type, an access type and an offset";
    case SYMBOL_range:
        return is_range(module, inst, operands) ? NULL : "a load or a call, and pairs of different bounds of its type";
    case SYMBOL_nonnull:
        return inst->opcode == OP_load && gives_pointer ? NULL : "a load of a pointer";
    case SYMBOL_align:
        return inst->opcode == OP_load && gives_pointer && holds_size ? NULL : "a load of a pointer, and one 'i64'";
    case SYMBOL_dereferenceable:
    case SYMBOL_dereferenceable_or_null:
        return (inst->opcode == OP_load || inst->opcode == OP_inttoptr) && gives_pointer && holds_size
                   ? NULL
                   : "a load or an 'inttoptr' that gives a pointer, and one 'i64'";
    case SYMBOL_fpmath:
        return holds_floats(module, inst->type) && operands.count == 1 &&
                       value_type(module, operands.items[0]) == TYPE_FLOAT
                   ? NULL
                   : "a floating-point result, and one 'float'";
    case SYMBOL_alias_scope:
    case SYMBOL_noalias:
        return is_scope_list(verifier, node) ? NULL
                                             : "a list of scopes, each of an identifier, a domain and perhaps a name";
    case SYMBOL_annotation:
        return is_annotation(verifier, operands, module->dialect.versions.until >= 17)
                   ? NULL
                   : "at least one string, or from LLVM 17 on a tuple of strings, and nothing else";
    default:
        return NULL;
    }
}

void verify_attached_nodes(Verifier *verifier, ListId attachments) {
    List pairs = list_of(verifier->module, attachments);
    for (uint32_t i = 1; i < pairs.count; i += 2)
        verify_attached_node(verifier, pairs.items[i]);
}

void verify_attachments(Verifier *verifier, const Inst *inst) {
    const Module *module = verifier->module;
    uint64_t key = key_pair(inst->attachments, inst->type);
    if (map_get(&verifier->checked_attachments, key) == inst->opcode)
        return;
    verify_attached_nodes(verifier, inst->attachments);
    List pairs = list_of(module, inst->attachments);
    for (uint32_t i = 0; verifier->level == VERIFY_ALL && i < pairs.count; i += 2) {
        const char *fault = attachment_fault(verifier, inst, pairs.items[i], pairs.items[i + 1]);
        require(verifier, !fault, "'!%s' needs %s", symbol_string(module, pairs.items[i]), fault);
    }
    map_set(module->context, &verifier->checked_attachments, key, inst->opcode);
}

void verify_function_attachments(Verifier *verifier, const Global *function) {
    const Module *module = verifier->module;
    Value profile = attachment_find(module, function->attachments, SYMBOL_prof);
    List operands = tuple_operands(module, profile);
    require(verifier, !profile || (function->body && operands.count >= 2 && is_node_string(operands.items[0])),
            "'!prof' on a function needs a definition, a name and a count");
}

static void verify_module_flag(Verifier *verifier, Value node, Map *names) {
    const Module *module = verifier->module;
    ModuleFlag flag;
    require(verifier,
            read_module_flag(module, node, &flag) && flag.behaviour > 0 && flag.behaviour <= FLAG_LAST_BEHAVIOUR,
            "a module flag must hold a behaviour from 1 to %d, a name and a value", FLAG_LAST_BEHAVIOUR);
    Symbol name = flag.name;
    int64_t behaviour = flag.behaviour;
    if (behaviour == FLAG_REQUIRE) {
        List pair = tuple_operands(module, flag.value);
        require(verifier, pair.count == 2 && is_node_string(pair.items[0]),
                "a flag that requires another must hold that one's name and value");
        return;
    }
    require(verifier, !map_get(names, name), "the module flag \"%s\" is set twice", symbol_string(module, name));
    map_set(module->context, names, name, 1);
    require(verifier, (behaviour != FLAG_APPEND && behaviour != FLAG_APPEND_UNIQUE) || is_node(flag.value),
            "a flag that appends must hold a node");
    bool is_number =
        behaviour > FLAG_APPEND_UNIQUE || text_is_one_of(symbol_text(module, name), "wchar_size SemanticInterposition");
    require(verifier, !is_number || is_integer_constant(module, flag.value, 0),
            "the module flag \"%s\" must hold an integer", symbol_string(module, name));
    const Constant *least = behaviour == FLAG_MIN ? as_constant(module, flag.value, CONSTANT_INTEGER) : NULL;
    require(verifier, !least || least->integer >= 0, "the module flag \"%s\" cannot be negative",
            symbol_string(module, name));
    List edges = tuple_operands(module, symbol_is(module, name, "CG Profile") ? flag.value : 0);
    for (uint32_t i = 0; i < edges.count; i++)
        require(verifier, tuple_operands(module, edges.items[i]).count == 3,
                "each entry of \"CG Profile\" must hold a caller, a callee and a count");
}

void verify_named_metadata(Verifier *verifier) {
    const Module *module = verifier->module;
    Map flag_names = {0};
    for (uint32_t i = 0; i < module->named_metadata.count; i++) {
        const NamedMetadata *named = &module->named_metadata.items[i];
        bool holds_flags = named->name == SYMBOL_llvm_module_flags;
        bool holds_strings = named->name == SYMBOL_llvm_ident || named->name == SYMBOL_llvm_commandline;
        List nodes = list_of(module, named->nodes);
        for (uint32_t j = 0; j < nodes.count; j++) {
            verifier->place = named->place;
            check_named_metadata_entry(module, nodes.items[j], named->place);
            verify_node_use(verifier, nodes.items[j], USE_IN_NODE);
            if (verifier->level != VERIFY_ALL)
                continue;
            List operands = tuple_operands(module, nodes.items[j]);
            verifier->place = node_of(module, nodes.items[j])->place;
            if (holds_flags)
                verify_module_flag(verifier, nodes.items[j], &flag_names);
            require(verifier, !holds_strings || (operands.count == 1 && is_node_string(operands.items[0])),
                    "each entry of '!%s' must hold one string", symbol_string(module, named->name));
        }
    }
    map_free(module->context, &flag_names);
}
