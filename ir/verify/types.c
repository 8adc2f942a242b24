// Checks what may stand inside each type (LangRef, "Type System"), and that the named structs are in the module.
#include "ir/reach.h"
#include "ir/verify/verifier.h"

static bool can_play_role(const Module *module, TypeId type, TypeRole role) {
    TypeKind kind = type_kind(module, type);
    bool is_storable = type > TYPE_TOKEN && kind != TYPE_FUNCTION;
    switch (role) {
    case ROLE_POINTEE:
        return type > TYPE_TOKEN && type != TYPE_X86_AMX;
    case ROLE_VECTOR_ELEMENT:
        return kind == TYPE_INTEGER || kind == TYPE_BYTE || kind == TYPE_POINTER || type_is_float(type) ||
               type_belongs_to_target(module, type);
    case ROLE_FIELD:
        return is_storable;
    case ROLE_PARAMETER:
        return type > TYPE_VOID && kind != TYPE_FUNCTION;
    case ROLE_RESULT:
        return type && type != TYPE_LABEL && type != TYPE_METADATA && kind != TYPE_FUNCTION;
    default:
        return is_storable && type != TYPE_X86_AMX;
    }
}

static const char *role_fault(const Module *module, TypeId type, TypeRole role) {
    static const char *const roles[] = {
        [ROLE_POINTEE] = "pointed to",
        [ROLE_ARRAY_ELEMENT] = "an array's element",
        [ROLE_VECTOR_ELEMENT] = "a vector's element",
        [ROLE_FIELD] = "a struct's field",
        [ROLE_PARAMETER] = "a parameter; pass a pointer to it",
        [ROLE_RESULT] = "a function's result",
    };
    if (can_play_role(module, type, role))
        return NULL;
    if (role == ROLE_VARIABLE)
        return arena_format(module->context, "a variable cannot have the type '%s'", type_string(module, type));
    return arena_format(module->context, "'%s' cannot be %s", type_string(module, type), roles[role]);
}

void check_type_role_slowly(const Module *module, TypeId type, TypeRole role, Place place) {
    if (!can_play_role(module, type, role))
        module_fail(module, place, "%s", role_fault(module, type, role));
}

// What is wrong with a type, or NULL.
static const char *type_fault(const Module *module, const Type *type) {
    const char *fault = NULL;
    switch (type->kind) {
    case TYPE_INTEGER:
    case TYPE_BYTE:
        return type->count && type->count <= MAX_INTEGER_BITS
                   ? NULL
                   : arena_format(module->context, "an integer type must have from 1 to %u bits", MAX_INTEGER_BITS);
    case TYPE_POINTER:
        if (type->count > MAX_ADDRESS_SPACE)
            return arena_format(module->context, "an address space must be from 0 to %u", MAX_ADDRESS_SPACE);
        return type->element ? role_fault(module, type->element, ROLE_POINTEE) : NULL;
    case TYPE_ARRAY:
        return role_fault(module, type->element, ROLE_ARRAY_ELEMENT);
    case TYPE_VECTOR:
        if (!type->count || type->count > UINT32_MAX)
            return "a vector needs at least one element, and fewer than 2^32";
        return role_fault(module, type->element, ROLE_VECTOR_ELEMENT);
    case TYPE_FUNCTION:
        fault = role_fault(module, type->element, ROLE_RESULT);
        break;
    case TYPE_STRUCT:
        break;
    default:
        return NULL;
    }
    List members = list_of(module, type->members);
    for (uint32_t i = 0; !fault && i < members.count; i++)
        fault = role_fault(module, members.items[i], type->kind == TYPE_STRUCT ? ROLE_FIELD : ROLE_PARAMETER);
    return fault;
}

void check_type(const Module *module, const Type *type) {
    const char *fault = type_fault(module, type);
    if (fault)
        module_fail(module, type->place, "%s", fault);
}

static bool *find_listed_structs(Verifier *verifier) {
    const Module *module = verifier->module;
    bool *is_listed = context_allocate(module->context, module->types.count, sizeof *is_listed);
    for (uint32_t i = 0; i < module->named_types.count; i++) {
        TypeId type = module->named_types.items[i];
        const Type *record = type_of(module, type);
        verifier->place = record->place;
        require(verifier,
                !is_listed[type] &&
                    (!record->name || symbol_entry(module, record->name)->bindings[BINDING_TYPE] == type),
                "the type '%s' is defined twice", type_name(verifier, type));
        is_listed[type] = true;
    }
    return is_listed;
}

// A type stays in its pool when nothing uses it any more, and is then no fault. Few modules have a bad one at all, so
// only those pay for finding out what is used.
void verify_types(Verifier *verifier) {
    const Module *module = verifier->module;
    bool *is_listed = find_listed_structs(verifier);
    Reach used = {0};
    for (TypeId type = TYPE_PTR + 1; type < module->types.count; type++) {
        const Type *record = type_of(module, type);
        verifier->place = record->place;
        if ((record->kind == TYPE_TARGET || record->kind == TYPE_VECTOR) && knows_target_types(verifier))
            verify_target_type_use(verifier, type_scalar(module, type),
                                   record->kind == TYPE_VECTOR ? AS_ELEMENT : AS_ANY);
        bool is_missing = record->is_named && !is_listed[type];
        if (!is_missing && !type_fault(module, record))
            continue;
        if (!used.module) {
            reach_start(&used, module);
            reach_whole_module(&used);
        }
        if (!used.types[type])
            continue;
        check_type(module, record);
        module_fail(module, record->place, "the type '%s' is never defined", type_name(verifier, type));
    }
    if (used.module)
        reach_finish(&used);
    context_free(module->context, is_listed);
}
