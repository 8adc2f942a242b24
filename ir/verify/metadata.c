// Checks the shape of the metadata that LLVM gives a meaning: attachments, module flags and the like.
#include "ir/verify/verifier.h"

enum { FLAG_REQUIRE = 3, FLAG_APPEND = 5, FLAG_APPEND_UNIQUE = 6, FLAG_LAST_BEHAVIOUR = 8 };

// The operands of a tuple; none for any other value.
static List tuple_operands(const Module *module, Value value) {
    const Node *tuple = as_node(module, value, NODE_TUPLE);
    return tuple ? (List){tuple->operands, tuple->operand_count} : (List){NULL, 0};
}

static bool is_node(Value value) {
    return value_tag(value) == VALUE_NODE;
}
static bool is_node_string(Value value) {
    return value_tag(value) == VALUE_NODE_STRING;
}

static bool is_integer_constant(const Module *module, Value value, TypeId type_or_any) {
    return value && value_tag(value) == VALUE_CONSTANT &&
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
    Module *module = verifier->module;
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

// What is wrong with an attachment, or NULL.
static const char *attachment_fault(Verifier *verifier, const Inst *inst, Text kind, Value node) {
    const Module *module = verifier->module;
    List operands = tuple_operands(module, node);
    bool gives_pointer = type_is_pointer(module, inst->type);
    bool holds_size = operands.count == 1 && is_integer_constant(module, operands.items[0], TYPE_I64);
    if (text_is(kind, "tbaa"))
        return is_access_tag(module, inst, operands) ? NULL
                                                     : "a memory access, and a base type, an access type and an offset";
    if (text_is(kind, "range"))
        return is_range(module, inst, operands) ? NULL : "a load or a call, and pairs of different bounds of its type";
    if (text_is(kind, "nonnull"))
        return inst->opcode == OP_load && gives_pointer ? NULL : "a load of a pointer";
    if (text_is(kind, "align"))
        return inst->opcode == OP_load && gives_pointer && holds_size ? NULL : "a load of a pointer, and one 'i64'";
    if (text_is_one_of(kind, "dereferenceable dereferenceable_or_null"))
        return (inst->opcode == OP_load || inst->opcode == OP_inttoptr) && gives_pointer && holds_size
                   ? NULL
                   : "a load or an 'inttoptr' that gives a pointer, and one 'i64'";
    if (text_is(kind, "fpmath"))
        return holds_floats(module, inst->type) && operands.count == 1 &&
                       value_type(module, operands.items[0]) == TYPE_FLOAT
                   ? NULL
                   : "a floating-point result, and one 'float'";
    if (text_is_one_of(kind, "alias.scope noalias"))
        return is_scope_list(verifier, node) ? NULL
                                             : "a list of scopes, each of an identifier, a domain and perhaps a name";
    if (text_is(kind, "annotation"))
        return operands.count ? NULL : "at least one string";
    return NULL;
}

void verify_attachments(Verifier *verifier, const Inst *inst) {
    Module *module = verifier->module;
    uint64_t key = key_pair(inst->attachments, inst->type);
    if (map_get(&verifier->checked_attachments, key) == inst->opcode)
        return;
    List pairs = list_of(module, inst->attachments);
    for (uint32_t i = 0; i < pairs.count; i += 2) {
        const char *fault = attachment_fault(verifier, inst, symbol_text(module, pairs.items[i]), pairs.items[i + 1]);
        require(verifier, !fault, "'!%s' needs %s", symbol_string(module, pairs.items[i]), fault);
    }
    map_set(module->context, &verifier->checked_attachments, key, inst->opcode);
}

void verify_function_attachments(Verifier *verifier, const Global *function) {
    Module *module = verifier->module;
    Value profile = attachment_find(module, function->attachments, "prof");
    List operands = tuple_operands(module, profile);
    require(verifier, !profile || (function->body && operands.count >= 2 && is_node_string(operands.items[0])),
            "'!prof' on a function needs a definition, a name and a count");
}

static void verify_module_flag(Verifier *verifier, Value node, Map *names) {
    Module *module = verifier->module;
    List flag = tuple_operands(module, node);
    int64_t behaviour = 0;
    require(verifier,
            flag.count == 3 && constant_as_integer(module, flag.items[0], &behaviour) && behaviour > 0 &&
                behaviour <= FLAG_LAST_BEHAVIOUR && is_node_string(flag.items[1]),
            "a module flag must hold a behaviour from 1 to %d, a name and a value", FLAG_LAST_BEHAVIOUR);
    Symbol name = value_index(flag.items[1]);
    if (behaviour == FLAG_REQUIRE) {
        List pair = tuple_operands(module, flag.items[2]);
        require(verifier, pair.count == 2 && is_node_string(pair.items[0]),
                "a flag that requires another must hold that one's name and value");
        return;
    }
    require(verifier, !map_get(names, name), "the module flag \"%s\" is set twice", symbol_string(module, name));
    map_set(module->context, names, name, 1);
    require(verifier, (behaviour != FLAG_APPEND && behaviour != FLAG_APPEND_UNIQUE) || is_node(flag.items[2]),
            "a flag that appends must hold a node");
    bool is_number =
        behaviour > FLAG_APPEND_UNIQUE || text_is_one_of(symbol_text(module, name), "wchar_size SemanticInterposition");
    require(verifier, !is_number || is_integer_constant(module, flag.items[2], 0),
            "the module flag \"%s\" must hold an integer", symbol_string(module, name));
    List edges = tuple_operands(module, symbol_is(module, name, "CG Profile") ? flag.items[2] : 0);
    for (uint32_t i = 0; i < edges.count; i++)
        require(verifier, tuple_operands(module, edges.items[i]).count == 3,
                "each entry of \"CG Profile\" must hold a caller, a callee and a count");
}

void verify_named_metadata(Verifier *verifier) {
    Module *module = verifier->module;
    Map flag_names = {0};
    for (uint32_t i = 0; i < module->named_metadata.count; i++) {
        const NamedMetadata *named = &module->named_metadata.items[i];
        Text name = symbol_text(module, named->name);
        bool holds_flags = text_is(name, "llvm.module.flags"),
             holds_strings = text_is_one_of(name, "llvm.ident llvm.commandline");
        List nodes = list_of(module, named->nodes);
        for (uint32_t j = 0; j < nodes.count; j++) {
            List operands = tuple_operands(module, nodes.items[j]);
            verifier->place = node_of(module, nodes.items[j])->place;
            require(verifier, node_of(module, nodes.items[j])->kind,
                    "'!%s' lists a node that is no longer in the module", symbol_string(module, named->name));
            if (holds_flags)
                verify_module_flag(verifier, nodes.items[j], &flag_names);
            require(verifier, !holds_strings || (operands.count == 1 && is_node_string(operands.items[0])),
                    "each entry of '!%s' must hold one string", symbol_string(module, named->name));
        }
    }
    map_free(module->context, &flag_names);
}
