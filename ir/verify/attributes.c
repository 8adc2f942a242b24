// Checks which values an attribute may describe, and which attributes go together. The parser has checked where
// each may stand and what its arguments look like.
#include "ir/verify/needed_attributes.h"

// A function or a call.
typedef struct {
    const Signature *signature;
    const Inst *call; // NULL for a function
    uint32_t count;   // of its parameters or arguments
    bool is_intrinsic, is_asm;
} Attributed;

static const AttributeKind parameter_conflicts[][2] = {
    {ATTRIBUTE_zeroext, ATTRIBUTE_signext},    {ATTRIBUTE_zeroext, ATTRIBUTE_noext},
    {ATTRIBUTE_signext, ATTRIBUTE_noext},      {ATTRIBUTE_inalloca, ATTRIBUTE_readonly},
    {ATTRIBUTE_sret, ATTRIBUTE_returned},      {ATTRIBUTE_readnone, ATTRIBUTE_readonly},
    {ATTRIBUTE_readnone, ATTRIBUTE_writeonly}, {ATTRIBUTE_readonly, ATTRIBUTE_writeonly},
    {ATTRIBUTE_writable, ATTRIBUTE_readnone},  {ATTRIBUTE_writable, ATTRIBUTE_readonly},
};

static const AttributeKind function_conflicts[][2] = {
    {ATTRIBUTE_noinline, ATTRIBUTE_alwaysinline},
    {ATTRIBUTE_optnone, ATTRIBUTE_optsize},
    {ATTRIBUTE_optnone, ATTRIBUTE_minsize},
    {ATTRIBUTE_optnone, ATTRIBUTE_optdebug},
    {ATTRIBUTE_optdebug, ATTRIBUTE_optsize},
    {ATTRIBUTE_optdebug, ATTRIBUTE_minsize},
    {ATTRIBUTE_sanitize_realtime, ATTRIBUTE_sanitize_realtime_blocking},
};

// Each says how a parameter is passed, so it can have only one; sret and inreg go together.
static const AttributeKind passing_kinds[] = {ATTRIBUTE_byval, ATTRIBUTE_inalloca, ATTRIBUTE_preallocated,
                                              ATTRIBUTE_byref, ATTRIBUTE_nest,     ATTRIBUTE_sret,
                                              ATTRIBUTE_inreg};

// At most one parameter of a function has each of these.
static const AttributeKind single_kinds[] = {ATTRIBUTE_nest,      ATTRIBUTE_returned,   ATTRIBUTE_sret,
                                             ATTRIBUTE_swiftself, ATTRIBUTE_swiftasync, ATTRIBUTE_swifterror};

// A bit for each kind in a set.
typedef struct {
    uint64_t words[(ATTRIBUTE_GROUP + 64) / 64];
} KindSet;

static bool has_kind(const KindSet *kinds, AttributeKind kind) {
    return kinds->words[kind / 64] >> kind % 64 & 1;
}

static KindSet kinds_in(const Module *module, List attributes) {
    KindSet kinds = {{0}};
    for (uint32_t i = 0; i < attributes.count; i++) {
        uint32_t kind = attribute_of(module, attributes.items[i])->kind;
        kinds.words[kind / 64] |= (uint64_t)1 << kind % 64;
    }
    return kinds;
}

static void reject_conflict(Verifier *verifier, const KindSet *kinds, AttributeKind one, AttributeKind other) {
    require(verifier, !has_kind(kinds, one) || !has_kind(kinds, other),
            "'%s' and '%s' cannot stand together; remove one", attribute_table[one].name, attribute_table[other].name);
}

static bool can_describe(const Module *module, const Attribute *attribute, TypeId type) {
    TypeId scalar = type_scalar(module, type);
    switch ((AttributeValues)attribute_table[attribute->kind].values) {
    case FOR_INTEGERS:
        return type_is_integer(module, type);
    case FOR_INTEGER_LANES:
        return scalar == attribute->type;
    case FOR_POINTERS:
        return type_is_pointer(module, type);
    case FOR_POINTER_LANES:
        return type_is_pointer(module, scalar);
    case FOR_FLOATS:
        return holds_floats(module, type);
    default:
        return type != TYPE_VOID || attribute->kind != ATTRIBUTE_noundef;
    }
}

static KindSet verify_value_attributes(Verifier *verifier, AttributeSet set, TypeId type) {
    Module *module = verifier->module;
    List attributes = list_of(module, set);
    KindSet kinds = kinds_in(module, attributes);
    for (uint32_t i = 0; i < attributes.count; i++) {
        const Attribute *attribute = attribute_of(module, attributes.items[i]);
        if (attribute->kind >= ATTRIBUTE_STRING)
            continue;
        const AttributeInfo *info = &attribute_table[attribute->kind];
        require(verifier, can_describe(module, attribute, type), "'%s' cannot describe a value of the type '%s'",
                attribute_text(module, attributes.items[i]).data, type_name(verifier, type));
        if (info->arguments != ARGUMENTS_TYPE)
            continue;
        TypeId pointee = attribute_pointee(module, attribute, type);
        require(verifier, pointee, "on an opaque pointer, '%s' needs a type in parentheses", info->name);
        require(verifier,
                type_of(module, pointee)->is_sized || attribute->kind == ATTRIBUTE_sret ||
                    attribute->kind == ATTRIBUTE_elementtype,
                "'%s' needs a type with a size, which '%s' does not have", info->name, type_name(verifier, pointee));
    }
    if (attributes.count < 2)
        return kinds;
    for (size_t i = 0; i < COUNT_OF(parameter_conflicts); i++)
        reject_conflict(verifier, &kinds, parameter_conflicts[i][0], parameter_conflicts[i][1]);
    for (size_t i = 0; passing_kinds[i] != ATTRIBUTE_sret; i++)
        for (size_t j = i + 1; has_kind(&kinds, passing_kinds[i]) && j < COUNT_OF(passing_kinds); j++)
            reject_conflict(verifier, &kinds, passing_kinds[i], passing_kinds[j]);
    return kinds;
}

static void verify_parameter_place(Verifier *verifier, const Attributed *owner, uint32_t index, TypeId type,
                                   const KindSet *kinds) {
    Module *module = verifier->module;
    const Type *function = type_of(module, owner->signature->type);
    // A statepoint passes on the arguments of another call.
    if (has_kind(kinds, ATTRIBUTE_sret) && !owner->is_intrinsic)
        require(verifier, index < 2 && index < list_of(module, function->members).count,
                "'sret' can stand only on the first or second fixed parameter");
    if (has_kind(kinds, ATTRIBUTE_inalloca))
        require(verifier, index + 1 == owner->count || index + 1 == list_of(module, function->members).count,
                "'inalloca' can stand only on the last parameter");
    if (has_kind(kinds, ATTRIBUTE_returned))
        require(verifier,
                types_match(module, type, function->element) ||
                    (type_primitive_bits(module, type) &&
                     type_primitive_bits(module, type) == type_primitive_bits(module, function->element)),
                "a 'returned' parameter must have the result's type");
    require(verifier, !has_kind(kinds, ATTRIBUTE_immarg) || owner->is_intrinsic,
            "'immarg' can stand only on an intrinsic");
    require(verifier, !has_kind(kinds, ATTRIBUTE_elementtype) || owner->is_intrinsic || owner->is_asm,
            "'elementtype' can stand only in a call of an intrinsic or of inline assembly");
}

static void verify_parameters(Verifier *verifier, const Attributed *owner) {
    Module *module = verifier->module;
    List sets = list_of(module, owner->signature->parameters);
    List types = type_members(module, owner->signature->type);
    require(verifier, sets.count <= owner->count, "there are attributes for more parameters than there are");
    unsigned seen = 0;
    for (uint32_t i = 0; i < sets.count; i++) {
        if (!sets.items[i])
            continue;
        TypeId type = i < types.count ? types.items[i] : operand_type(module, owner->call, i + 1);
        KindSet kinds = verify_value_attributes(verifier, sets.items[i], type);
        verify_parameter_place(verifier, owner, i, type, &kinds);
        for (unsigned single = 0; single < COUNT_OF(single_kinds); single++) {
            if (!has_kind(&kinds, single_kinds[single]))
                continue;
            require(verifier, !(seen >> single & 1), "only one parameter can be '%s'",
                    attribute_table[single_kinds[single]].name);
            seen |= 1u << single;
        }
    }
}

static void verify_string_attribute(Verifier *verifier, AttributeSet set, const Attribute *attribute) {
    Module *module = verifier->module;
    Text name = symbol_text(module, attribute->name), value = symbol_text(module, attribute->value);
    int64_t number = 0;
    const char *wanted = NULL;
    if (text_is(name, "frame-pointer") && !text_is_one_of(value, "all non-leaf non-leaf-no-reserve none reserved"))
        wanted = "\"all\", \"non-leaf\", \"none\" or \"reserved\"";
    if (text_is_one_of(name, "patchable-function-entry patchable-function-prefix warn-stack-size") &&
        (read_integer(value, &number) != INTEGER_FITS_SIGNED || (uint64_t)number > UINT32_MAX))
        wanted = "an unsigned 32-bit number";
    if (value.size && !text_is_one_of(value, "true false") &&
        text_is_one_of(name, "less-precise-fpmad no-infs-fp-math no-nans-fp-math no-signed-zeros-fp-math "
                             "no-jump-tables no-inline-line-tables profile-sample-accurate use-sample-profile"))
        wanted = "\"true\" or \"false\"";
    // Of several values for one name, only one counts.
    require(verifier,
            !wanted || attribute != attributes_find_string(module, set, symbol_string(module, attribute->name)),
            "the value of \"%s\" must be %s", symbol_string(module, attribute->name), wanted);
}

static void verify_allockind(Verifier *verifier, Text kinds) {
    unsigned roles = 0, contents = 0;
    while (kinds.size) {
        Text kind = text_split(&kinds, ',');
        roles |= text_is(kind, "alloc") | text_is(kind, "realloc") << 1 | text_is(kind, "free") << 2;
        contents |= text_is(kind, "zeroed") | text_is(kind, "uninitialized") << 1;
    }
    require(verifier, roles && !(roles & (roles - 1)), "'allockind' needs exactly one of alloc, realloc and free");
    require(verifier, contents != 3 && !(contents && roles == 4),
            "'allockind' can have only one of zeroed and uninitialized, and neither with free");
}

// The rules that do not depend on the signature. Many functions share one set, so each is checked once.
static void verify_function_set(Verifier *verifier, AttributeSet set) {
    Module *module = verifier->module;
    if (map_get(&verifier->checked_sets, set))
        return;
    List attributes = list_of(module, attributes_expand(module, set));
    KindSet kinds = kinds_in(module, attributes);
    for (size_t i = 0; i < COUNT_OF(function_conflicts); i++)
        reject_conflict(verifier, &kinds, function_conflicts[i][0], function_conflicts[i][1]);
    require(verifier, !has_kind(&kinds, ATTRIBUTE_optnone) || has_kind(&kinds, ATTRIBUTE_noinline),
            "'optnone' needs 'noinline'");
    for (uint32_t i = 0; i < attributes.count; i++) {
        const Attribute *attribute = attribute_of(module, attributes.items[i]);
        List items = list_of(module, attribute->arguments);
        int64_t least = 0, most = 0;
        if (attribute->kind == ATTRIBUTE_STRING)
            verify_string_attribute(verifier, set, attribute);
        if (attribute->kind == ATTRIBUTE_allockind)
            verify_allockind(verifier, symbol_text(module, value_index(items.items[0])));
        if (attribute->kind == ATTRIBUTE_vscale_range && value_as_number(module, items.items[0], &least) &&
            value_as_number(module, items.items[items.count - 1], &most))
            require(verifier, !most || (least > 0 && least <= most), // LLVM drops vscale_range(0, 0)
                    "the minimum of 'vscale_range' must be above 0, and not above the maximum");
    }
    verify_string_needs(verifier, set);
    map_set(module->context, &verifier->checked_sets, set, 1);
}

static void verify_allocsize(Verifier *verifier, const Signature *signature) {
    Module *module = verifier->module;
    const Attribute *attribute = attributes_find(module, signature->function, ATTRIBUTE_allocsize);
    List items = list_of(module, attribute ? attribute->arguments : 0),
         parameters = type_members(module, signature->type);
    for (uint32_t i = 0; i < items.count; i += 2) {
        int64_t index = 0;
        value_as_number(module, items.items[i], &index);
        require(verifier, (uint64_t)index < parameters.count && type_is_integer(module, parameters.items[index]),
                "'allocsize' must give the indices of integer parameters");
    }
}

static void verify_signature(Verifier *verifier, const Attributed *owner) {
    const Signature *signature = owner->signature;
    verify_value_attributes(verifier, signature->result, type_of(verifier->module, signature->type)->element);
    verify_parameters(verifier, owner);
    verify_function_set(verifier, signature->function);
    if (verifier->module->spells_attribute[ATTRIBUTE_allocsize])
        verify_allocsize(verifier, signature);
}

// An attribute that few modules have is looked for only in those that do.
static bool has_rare_attribute(const Verifier *verifier, AttributeSet set, AttributeKind kind) {
    return verifier->module->spells_attribute[kind] && has_attribute(verifier, set, kind);
}

void verify_function_attributes(Verifier *verifier, const Global *function) {
    Module *module = verifier->module;
    const Signature *signature = &function->signature;
    // LLVM replaces the attributes of the intrinsics that it knows.
    if (global_is_intrinsic(module, function))
        return;
    uint32_t count = type_members(module, signature->type).count;
    verify_signature(verifier, &(Attributed){.signature = signature, .count = count});
    require(verifier, !has_rare_attribute(verifier, signature->function, ATTRIBUTE_builtin),
            "'builtin' can stand only on a call");
    require(verifier,
            !has_rare_attribute(verifier, signature->function, ATTRIBUTE_jumptable) ||
                function->unnamed_addr == WORD_unnamed_addr,
            "'jumptable' needs 'unnamed_addr'");
    require(verifier,
            signature->convention != CONVENTION_x86_intrcc || !count ||
                has_attribute(verifier, signature_parameter(module, signature, 0), ATTRIBUTE_byval),
            "the first parameter of an 'x86_intrcc' function must be 'byval'");
}

void verify_call_attributes(Verifier *verifier, const Inst *call) {
    Module *module = verifier->module;
    const CallSite *site = call_site_of(module, call);
    const Signature *signature = &site->signature;
    const Global *callee =
        has_rare_attribute(verifier, signature->function, ATTRIBUTE_speculatable) ? call_callee(module, call) : NULL;
    if (callee && !global_is_intrinsic(module, callee))
        require(verifier, has_attribute(verifier, callee->signature.function, ATTRIBUTE_speculatable),
                "a call can be 'speculatable' only if its callee is");
    Signature *cached = &verifier->checked_calls[hash_record(signature, sizeof *signature) % SIGNATURE_CACHE_SIZE];
    if (memcmp(cached, signature, sizeof *signature) == 0)
        return;
    Attributed owner = {signature, call, site->argument_count, false,
                        as_constant(module, call->operands[0], CONSTANT_ASM)};
    owner.is_intrinsic = call_callee(module, call) && global_is_intrinsic(module, call_callee(module, call));
    verify_signature(verifier, &owner);
    require(verifier, !has_attribute(verifier, signature->function, ATTRIBUTE_align),
            "a call cannot have an alignment");
    // Where the answer depends on more than the signature, it is not kept.
    bool depends_on_callee = (owner.is_intrinsic || owner.is_asm) && module->spells_attribute[ATTRIBUTE_elementtype];
    if (!depends_on_callee &&
        list_of(module, signature->parameters).count <= type_members(module, signature->type).count)
        *cached = *signature;
}
