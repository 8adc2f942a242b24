// Checks globals: linkage, aliases, the headers of functions, and the variables that LLVM gives a meaning.
#include "ir/verify/verifier.h"

static bool is_linkage_allowed(const Module *module, const Global *global) {
    switch (global->linkage) {
    case WORD_NONE:
        return true;
    case WORD_extern_weak:
        return global_is_declaration(global);
    case WORD_common:
        return global->kind == GLOBAL_VARIABLE && global->initializer;
    case WORD_appending:
        return global->kind == GLOBAL_VARIABLE && global->initializer &&
               type_kind(module, global->value_type) == TYPE_ARRAY;
    case WORD_available_externally:
        return !global_is_declaration(global) && global->kind != GLOBAL_IFUNC;
    default:
        return !global_is_declaration(global);
    }
}

static void verify_linkage(Verifier *verifier, const Global *global) {
    require_from(verifier, global->kind == GLOBAL_IFUNC ? 15 : OLDEST_LLVM,
                 is_linkage_allowed(verifier->module, global), "this %s cannot have '%s' linkage",
                 global_is_declaration(global) ? "declaration" : "definition", word_table[global->linkage].name);
    require(verifier, !global_is_local(global) || !global->visibility, "a global with '%s' linkage cannot be '%s'",
            word_table[global->linkage].name, word_table[global->visibility].name);
    require(verifier, !global->comdat || !global_is_declaration_for_linker(global),
            "only a definition can be in a comdat");
    if (global->storage)
        require_from(verifier, 16,
                     !global_is_local(global) &&
                         (global->storage == WORD_dllimport ? !global->visibility : global->visibility != WORD_hidden),
                     "a '%s' global cannot be local or have this visibility", word_table[global->storage].name);
    require_in(verifier, OLDEST_LLVM, 15, global->kind != GLOBAL_ALIAS || global->linkage != WORD_available_externally,
               "an alias cannot be 'available_externally'");
    if (global->storage == WORD_dllimport) {
        require(verifier,
                global->preemption != WORD_dso_local && (!global->visibility || global->linkage == WORD_extern_weak),
                "a 'dllimport' global cannot be 'dso_local', 'hidden' or 'protected'");
        require(verifier, global_is_declaration_for_linker(global),
                "a 'dllimport' global must be a declaration, or 'available_externally'");
    }
}

// False only where the constant plainly has a bit set.
static bool may_be_zero(const Module *module, Value value) {
    if (value_tag(value) != VALUE_CONSTANT)
        return false;
    const Constant *constant = constant_of(module, value);
    List operands = list_of(module, constant->operands);
    if (constant->kind == CONSTANT_EXPRESSION) {
        bool keeps_base = constant->opcode == OP_getelementptr || constant->opcode == OP_bitcast;
        return !keeps_base || !type_is_pointer(module, constant->type) || may_be_zero(module, operands.items[0]);
    }
    for (uint32_t i = 0; i < operands.count; i++)
        if (!may_be_zero(module, operands.items[i]))
            return false;
    return !(constant->kind == CONSTANT_INTEGER && constant->integer) && !constant_is_undefined(module, value);
}

static void verify_used_list(Verifier *verifier, const Global *list) {
    const Module *module = verifier->module;
    const char *name = symbol_string(module, list->name);
    require(verifier, type_is_pointer(module, type_of(module, list->value_type)->element),
            "'@%s' must be an array of pointers", name);
    require(verifier, as_constant(module, list->initializer, CONSTANT_AGGREGATE), "'@%s' must list its members", name);
    List members = constant_operands(module, list->initializer);
    for (uint32_t i = 0; i < members.count; i++) {
        Value member = strip_bitcasts(module, members.items[i]);
        require(verifier,
                value_tag(member) == VALUE_GLOBAL ? global_of(module, member)->name != 0
                                                  : as_constant(module, member, CONSTANT_EXPRESSION) != NULL,
                "each member of '@%s' must be a global with a name", name);
    }
}

static void verify_special_variable(Verifier *verifier, const Global *variable) {
    const Module *module = verifier->module;
    Intrinsic role = (Intrinsic)variable->intrinsic;
    bool is_used_list = role == INTRINSIC_used || role == INTRINSIC_compiler_used;
    if (!variable->initializer || !is_special_variable(variable))
        return;
    require(verifier, variable->linkage == WORD_appending, "'@%s' must have 'appending' linkage",
            symbol_string(module, variable->name));
    if (is_used_list) {
        verify_used_list(verifier, variable);
        return;
    }
    TypeId entry = type_of(module, variable->value_type)->element;
    List fields = type_members(module, entry);
    require(verifier,
            type_kind(module, entry) == TYPE_STRUCT && fields.count == 3 && fields.items[0] == TYPE_I32 &&
                type_is_pointer(module, fields.items[1]) && type_is_pointer(module, fields.items[2]),
            "'@%s' must be an array of structs of an 'i32' and two pointers", symbol_string(module, variable->name));
}

static void verify_variable(Verifier *verifier, const Global *variable) {
    const Module *module = verifier->module;
    const Type *type = type_of(module, variable->value_type);
    // The older versions look only one level deep.
    require_from(verifier, type->depth > 2 ? 18 : OLDEST_LLVM, !type->has_scalable,
                 "a global cannot hold a scalable vector");
    require_in(verifier, 14, 16, !type->is_recursive || !verifier->is_strict,
               "a variable of a struct that holds itself crashes the verifier");
    require_from(verifier, 21, type->is_sized || type->is_recursive || !variable->initializer,
                 "a variable with an initialiser needs a type with a size");
    verify_target_type_use(verifier, variable->value_type, AS_VARIABLE);
    if (variable->linkage == WORD_common)
        require(verifier, may_be_zero(module, variable->initializer) && !variable->is_constant && !variable->comdat,
                "a 'common' variable must be zero, not constant, and in no comdat");
    if (variable->intrinsic)
        verify_special_variable(verifier, variable);
}

static bool is_kernel_convention(uint32_t convention) {
    return convention == CONVENTION_amdgpu_kernel || convention == CONVENTION_spir_kernel;
}

static bool convention_takes_varargs(uint32_t convention) {
    return !is_kernel_convention(convention) && convention != CONVENTION_fastcc && convention != CONVENTION_coldcc &&
           convention != CONVENTION_intel_ocl_bicc && convention != CONVENTION_ptx_kernel &&
           convention != CONVENTION_ptx_device && convention != CONVENTION_amdgpu_vs &&
           convention != CONVENTION_amdgpu_hs && convention != CONVENTION_amdgpu_gs &&
           convention != CONVENTION_amdgpu_ps && convention != CONVENTION_amdgpu_cs;
}

static void verify_header(Verifier *verifier, const Global *function) {
    const Module *module = verifier->module;
    const Type *type = type_of(module, function->value_type);
    bool is_intrinsic = global_is_intrinsic(function);
    require(verifier, !is_intrinsic || !function->body,
            "names that start with 'llvm.' are for intrinsics, which cannot be defined");
    require(verifier, function->body || !function->personality, "a declaration cannot have a 'personality'");
    require(verifier, !type->is_variadic || convention_takes_varargs(function->signature.convention),
            "a '%s' function cannot be variadic", symbol_string(module, function->signature.convention_name));
    require(verifier, type->element == TYPE_VOID || !is_kernel_convention(function->signature.convention),
            "a kernel must return 'void'");
    List parameters = list_of(module, type->members);
    for (uint32_t i = 0; !is_intrinsic && i <= parameters.count; i++) {
        TypeId part = i < parameters.count ? parameters.items[i] : type->element;
        require(verifier, !is_only_for_intrinsics(part), "only an intrinsic can take or give '%s'",
                type_name(verifier, part));
    }
    for (uint32_t i = 0; i < parameters.count; i++)
        require_from(verifier, 21,
                     parameters.items[i] != TYPE_LABEL && !type_of(module, parameters.items[i])->is_opaque,
                     "a parameter cannot have the type '%s'", type_name(verifier, parameters.items[i]));
    if (is_intrinsic && verifier->is_strict)
        verify_intrinsic_declaration(verifier, function);
}

static void verify_initializer(Verifier *verifier, const Global *global) {
    const Module *module = verifier->module;
    Value value = global->initializer;
    require(verifier,
            global->kind != GLOBAL_VARIABLE || types_agree(verifier, value_type(module, value), global->value_type),
            "the initialiser must have the type '%s'", type_name(verifier, global->value_type));
    require(verifier, !as_constant(module, value, CONSTANT_ASM),
            "inline assembly has no address; it can only be called");
}

void verify_comdats(Verifier *verifier) {
    const Module *module = verifier->module;
    verifier->place = NO_PLACE;
    for (uint32_t i = 0; i < module->comdats.count; i++) {
        Comdat comdat = module->comdats.items[i];
        check_comdat_kind(module, comdat.kind, NO_PLACE);
        require(verifier, !side_get(&verifier->comdats, comdat.name), "the comdat '$%s' is defined twice",
                symbol_string(module, comdat.name));
        side_set(module->context, &verifier->comdats, comdat.name, true);
    }
}

// That all which the global refers to is in the module.
static void verify_references(Verifier *verifier, Value value, const Global *global) {
    const Module *module = verifier->module;
    require(verifier, !global->name || symbol_entry(module, global->name)->bindings[BINDING_GLOBAL] == value,
            "'%s' is defined twice, or was named without global_rename()", value_name(verifier, value));
    require(verifier, !global->comdat || side_get(&verifier->comdats, global->comdat),
            "the comdat '$%s' is never defined", symbol_string(module, global->comdat));
    const Value held[] = {global->initializer, global->prefix, global->prologue, global->personality};
    for (size_t i = 0; i < COUNT_OF(held); i++) {
        if (!held[i])
            continue;
        require(verifier, value_is_constant(held[i]), "a global can hold only constants");
        verify_constant_use(verifier, held[i]);
        verify_taken_address(verifier, held[i]);
    }
    verify_attached_nodes(verifier, global->attachments);
}

void verify_global(Verifier *verifier, Value value) {
    const Global *global = global_of(verifier->module, value);
    verifier->place = global->place;
    check_global_properties(verifier->module, global);
    verify_references(verifier, value, global);
    if (global->initializer)
        verify_initializer(verifier, global);
    if (global->kind == GLOBAL_FUNCTION)
        verify_function_attributes(verifier, global);
    else
        verify_attribute_forms(verifier, global->signature.function, ON_FUNCTION);
    if (verifier->level != VERIFY_ALL)
        return;
    verify_linkage(verifier, global);
    if (global->attachments)
        verify_global_attachments(verifier, global);
    if (verifier->checks_pointees)
        verify_global_pointees(verifier, global);
    if (global->kind == GLOBAL_VARIABLE)
        verify_variable(verifier, global);
    if (global->kind == GLOBAL_FUNCTION)
        verify_header(verifier, global);
}

// The global under the casts and offsets of an aliasee, or the other constant that is there.
static Value aliased_value(const Module *module, const Global *alias) {
    Value value = alias->initializer;
    const Constant *expression;
    while ((expression = as_constant(module, value, CONSTANT_EXPRESSION)) &&
           (expression->opcode == OP_getelementptr || opcode_table[expression->opcode].form == FORM_CAST))
        value = list_of(module, expression->operands).items[0];
    return value;
}

static void verify_resolver(Verifier *verifier, Value resolver) {
    const Module *module = verifier->module;
    const Global *function = as_global(module, resolver, GLOBAL_FUNCTION);
    require(verifier, function || as_global(module, resolver, GLOBAL_ALIAS),
            "the resolver of an ifunc must be a function");
    if (!function)
        return;
    require_from(verifier, 15, !global_is_declaration_for_linker(function),
                 "the resolver of an ifunc must be a definition");
    require_from(verifier, 16, type_is_pointer(module, type_of(module, function->value_type)->element),
                 "the resolver of an ifunc must return a pointer");
}

static void verify_aliasee(Verifier *verifier, const Global *alias) {
    const Module *module = verifier->module;
    Value value = aliased_value(module, alias);
    // LLVM folds a bitcast of null or undef away.
    Value bare = strip_bitcasts(module, alias->initializer);
    require(verifier,
            value_tag(bare) == VALUE_GLOBAL ||
                (as_constant(module, alias->initializer, CONSTANT_EXPRESSION) && constant_of(module, bare)->operands),
            "an alias or an ifunc needs a global, or an expression of one");
    if (value_tag(value) != VALUE_GLOBAL)
        return;
    const Global *target = global_of(module, value);
    if (alias->kind == GLOBAL_IFUNC) {
        require_in(verifier, 14, 14, strip_bitcasts(module, alias->initializer) == value,
                   "the resolver of an ifunc can have no cast but a bitcast");
        verify_resolver(verifier, value);
        return;
    }
    require(verifier, !global_is_declaration(target), "an alias must stand for a definition, and '%s' is only declared",
            value_name(verifier, value));
    require(verifier,
            global_is_declaration_for_linker(alias)
                ? global_is_declaration_for_linker(target) && value == strip_bitcasts(module, alias->initializer)
                : !global_is_declaration_for_linker(target),
            "an alias must be 'available_externally' if '%s' is, and then stand for just that",
            value_name(verifier, value));
    require(verifier, target->kind != GLOBAL_ALIAS || !word_is(target->linkage, IS_INTERPOSABLE),
            "an alias cannot stand for the interposable alias '%s'", value_name(verifier, value));
}

void verify_alias_chain(Verifier *verifier, Value alias) {
    const Module *module = verifier->module;
    Map *first_reached_from = &verifier->first_reached_from;
    if (verifier->level == VERIFY_ALL)
        verify_aliasee(verifier, global_of(module, alias));
    for (Value at = alias; as_global(module, at, GLOBAL_ALIAS); at = aliased_value(module, global_of(module, at))) {
        require(verifier, map_get(first_reached_from, at) != alias, "the alias '%s' stands for itself",
                value_name(verifier, at));
        if (map_get(first_reached_from, at))
            break;
        map_set(module->context, first_reached_from, at, alias);
    }
}

// The linker could not see the key of such a comdat.
static void verify_comdat_keys(Verifier *verifier) {
    const Module *module = verifier->module;
    if (verifier->triple.format != FORMAT_COFF)
        return;
    for (uint32_t i = 0; i < module->comdats.count; i++) {
        const Global *key =
            global_of(module, symbol_entry(module, module->comdats.items[i].name)->bindings[BINDING_GLOBAL]);
        verifier->place = key->place;
        require(verifier, key->linkage != WORD_private,
                "in COFF, the global that a comdat is named after cannot be 'private'");
    }
}

void verify_module_wide_rules(Verifier *verifier) {
    const Module *module = verifier->module;
    const Global *first = NULL;
    FOR_EACH_GLOBAL(value, module) {
        const Global *global = global_of(module, value);
        if (global->intrinsic != INTRINSIC_experimental_deoptimize)
            continue;
        first = first ? first : global;
        verifier->place = global->place;
        require(verifier, global->signature.convention == first->signature.convention,
                "all declarations of '@llvm.experimental.deoptimize' must have one calling convention");
    }
    verify_comdat_keys(verifier);
    verify_recovered_allocas(verifier);
}
