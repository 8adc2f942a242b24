// Checks which values an attribute may describe, and which attributes go together.
#include "ir/verify/needed_attributes.h"

// A function or a call.
typedef struct {
    const Signature *signature;
    const Inst *call; // NULL for a function
    uint32_t count;   // of its parameters or arguments
    bool is_intrinsic, is_asm;
} Attributed;

static const AttributeKind parameter_conflicts[][2] = {
    {ATTRIBUTE_zeroext, ATTRIBUTE_signext},    {ATTRIBUTE_inalloca, ATTRIBUTE_readonly},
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

// A bit for each kind in a set.
typedef struct {
    uint64_t words[(ATTRIBUTE_GROUP + 64) / 64];
} KindSet;

static bool has_kind(const KindSet *kinds, AttributeKind kind) {
    return kinds->words[kind / 64] >> kind % 64 & 1;
}

static void add_kind(KindSet *kinds, AttributeKind kind) {
    kinds->words[kind / 64] |= (uint64_t)1 << kind % 64;
}

static bool can_pass_together(AttributeKind one, AttributeKind other) {
    return one == other || (one == ATTRIBUTE_sret && other == ATTRIBUTE_inreg) ||
           (one == ATTRIBUTE_inreg && other == ATTRIBUTE_sret);
}

static void reject_conflict(Verifier *verifier, const KindSet *kinds, AttributeKind one, AttributeKind other) {
    require(verifier, !has_kind(kinds, one) || !has_kind(kinds, other),
            "'%s' and '%s' cannot stand together; remove one", attribute_table[one].name, attribute_table[other].name);
}

static inline void verify_attribute_form(Verifier *verifier, AttributeId id, unsigned position) {
    const Attribute *attribute = attribute_of(verifier->module, id);
    if (verifier->attribute_positions[id] & position)
        return;
    check_attribute_position(verifier->module, (AttributeKind)attribute->kind, position, verifier->place);
    check_attribute_arguments(verifier->module, attribute, verifier->place);
    verifier->attribute_positions[id] |= (uint8_t)position;
}

// Only a group has an index, so each search of another list reads all of it.
enum { MOST_UNGROUPED_ATTRIBUTES = 256 };

static List ungrouped_attributes(Verifier *verifier, AttributeSet set) {
    List attributes = list_of(verifier->module, set);
    require(verifier, attributes.count <= MOST_UNGROUPED_ATTRIBUTES,
            "more than %d attributes stand in one place; only a group can hold that many", MOST_UNGROUPED_ATTRIBUTES);
    return attributes;
}

// The contents of a group are checked with the group.
void verify_attribute_forms(Verifier *verifier, AttributeSet set, unsigned position) {
    List attributes = ungrouped_attributes(verifier, set);
    for (uint32_t i = 0; i < attributes.count; i++)
        verify_attribute_form(verifier, attributes.items[i], position);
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

// Only arrays are looked into.
static bool is_surely_huge(const Module *module, TypeId type) {
    uint64_t count = 1;
    for (; type_kind(module, type) == TYPE_ARRAY; type = type_of(module, type)->element)
        count = type_of(module, type)->count >> 32 || count >> 32 ? (uint64_t)1 << 32
                                                                  : count * type_of(module, type)->count;
    uint64_t bytes = (type_primitive_bits(module, type) + 7) / 8;
    return bytes && (count >> 32 || bytes >> 32 || (count * bytes) >> 32);
}

static KindSet verify_value_attributes(Verifier *verifier, AttributeSet set, unsigned position, TypeId type) {
    const Module *module = verifier->module;
    List attributes = ungrouped_attributes(verifier, set);
    KindSet kinds = {{0}};
    AttributeKind passing = ATTRIBUTE_NONE;
    for (uint32_t i = 0; i < attributes.count; i++) {
        const Attribute *attribute = attribute_of(module, attributes.items[i]);
        verify_attribute_form(verifier, attributes.items[i], position);
        add_kind(&kinds, attribute->kind);
        if (attribute->kind >= ATTRIBUTE_STRING)
            continue;
        const AttributeInfo *info = &attribute_table[attribute->kind];
        require(verifier, can_describe(module, attribute, type), "'%s' cannot describe a value of the type '%s'",
                attribute_string_of(module, attribute), type_name(verifier, type));
        if (info->traits & SETS_PASSING) {
            if (passing && !can_pass_together(passing, attribute->kind))
                reject_conflict(verifier, &kinds, passing, attribute->kind);
            passing = attribute->kind;
        }
        if (attribute->kind == ATTRIBUTE_nofpclass)
            require_no_float_struct(verifier, type);
        if (info->arguments != ARGUMENTS_TYPE)
            continue;
        TypeId pointee = attribute_pointee(module, attribute, type);
        require(verifier, pointee, "on an opaque pointer, '%s' needs a type in parentheses", info->name);
        require(verifier,
                type_of(module, pointee)->is_sized || attribute->kind == ATTRIBUTE_sret ||
                    attribute->kind == ATTRIBUTE_elementtype,
                "'%s' needs a type with a size, which '%s' does not have", info->name, type_name(verifier, pointee));
        if (attribute->kind != ATTRIBUTE_sret && attribute->kind != ATTRIBUTE_elementtype)
            require_from(verifier, 19, !is_surely_huge(module, pointee), "'%s' needs a type of less than 4 GiB",
                         info->name);
    }
    const Attribute *alignment =
        has_kind(&kinds, ATTRIBUTE_byval) ? attributes_find(module, set, ATTRIBUTE_align) : NULL;
    require_in(verifier, 15, 18, !alignment || alignment->number <= 1 << 14,
               "a 'byval' parameter cannot be aligned to more than 2^14");
    if (attributes.count < 2)
        return kinds;
    for (size_t i = 0; i < COUNT_OF(parameter_conflicts); i++)
        reject_conflict(verifier, &kinds, parameter_conflicts[i][0], parameter_conflicts[i][1]);
    return kinds;
}

static void verify_parameter_place(Verifier *verifier, const Attributed *owner, uint32_t index, TypeId type,
                                   const KindSet *kinds) {
    const Module *module = verifier->module;
    const Type *function = type_of(module, owner->signature->type);
    // A statepoint passes on the arguments of another call.
    if (has_kind(kinds, ATTRIBUTE_sret) && !owner->is_intrinsic)
        require(verifier, index < 2 && index < list_of(module, function->members).count,
                "'sret' can stand only on the first or second fixed parameter");
    if (has_kind(kinds, ATTRIBUTE_sret) && !owner->call)
        require(verifier, function->element == TYPE_VOID, "a function with an 'sret' parameter must return 'void'");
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
    require(verifier, !has_kind(kinds, ATTRIBUTE_elementtype) || (owner->is_intrinsic && owner->call) || owner->is_asm,
            "'elementtype' can stand only in a call of an intrinsic or of inline assembly");
}

static void verify_parameters(Verifier *verifier, const Attributed *owner) {
    const Module *module = verifier->module;
    List sets = list_of(module, owner->signature->parameters);
    List types = type_members(module, owner->signature->type);
    require(verifier, sets.count <= owner->count, "there are attributes for more parameters than there are");
    KindSet seen = {{0}};
    for (uint32_t i = 0; i < sets.count; i++) {
        if (!sets.items[i])
            continue;
        TypeId type = i < types.count ? types.items[i] : operand_type(module, owner->call, i + 1);
        KindSet kinds = verify_value_attributes(verifier, sets.items[i], ON_PARAMETER, type);
        verify_parameter_place(verifier, owner, i, type, &kinds);
        uint32_t count = list_of(module, sets.items[i]).count;
        if (has_kind(&kinds, ATTRIBUTE_immarg) && count > 1)
            break_rule(verifier, 9, count == 2 && has_kind(&kinds, ATTRIBUTE_range) ? 20 : NOW,
                       "'immarg' must stand alone");
        List attributes = list_of(module, i ? sets.items[i] : 0);
        for (uint32_t j = 0; j < attributes.count; j++) {
            const Attribute *attribute = attribute_of(module, attributes.items[j]);
            require(verifier, !has_kind(&seen, attribute->kind) || !attribute_is(attribute, IS_SINGLE),
                    "only one parameter can be '%s'", attribute_table[attribute->kind].name);
        }
        for (size_t word = 0; word < COUNT_OF(seen.words); word++)
            seen.words[word] |= kinds.words[word];
    }
}

static void verify_allockind(Verifier *verifier, unsigned kinds) {
    unsigned roles = kinds & (ALLOCATION_ALLOC | ALLOCATION_REALLOC | ALLOCATION_FREE);
    unsigned contents = kinds & (ALLOCATION_ZEROED | ALLOCATION_UNINITIALIZED);
    require(verifier, roles && !(roles & (roles - 1)), "'allockind' needs exactly one of alloc, realloc and free");
    require(verifier, !(contents & (contents - 1)) && !(contents && roles == ALLOCATION_FREE),
            "'allockind' can have only one of zeroed and uninitialized, and neither with free");
    require(verifier, roles != ALLOCATION_FREE || !(kinds & ALLOCATION_ALIGNED),
            "'allockind' cannot have aligned with free");
}

static void verify_vscale_range(Verifier *verifier, NumberPair range) {
    int64_t least = range.items[0], most = range.items[range.count - 1];
    require(verifier, !most || (least > 0 && least <= most), // LLVM drops vscale_range(0, 0)
            "the minimum of 'vscale_range' must be above 0, and not above the maximum");
    require_from(verifier, 17, !(least & (least - 1)) && !(most & (most - 1)),
                 "the bounds of 'vscale_range' must be powers of two");
}

// Notes on a set of function attributes: those whose rules depend on who has the set.
enum {
    IS_CHECKED_SET = 1,
    HAS_ALLOCSIZE = 2,
    HAS_BUILTIN = 4,
    HAS_JUMPTABLE = 8,
    HAS_SPECULATABLE = 16,
    HAS_ALIGN = 32,
    HAS_PREALLOCATED = 64,
    HAS_MEMORY = 128,
};

// The rules that do not depend on the signature. Many functions share one set, so each is checked once.
static unsigned verify_function_set(Verifier *verifier, AttributeSet set) {
    const Module *module = verifier->module;
    unsigned notes = map_get(&verifier->checked_sets, set);
    if (notes)
        return notes;
    verify_attribute_forms(verifier, set, ON_FUNCTION);
    KindSet kinds = {{0}};
    FOR_EACH_MEANINGFUL_ATTRIBUTE(each, module, set) {
        add_kind(&kinds, each.record->kind);
        if (each.record->kind == ATTRIBUTE_allockind)
            verify_allockind(verifier, allocation_kinds(module, each.record));
        if (each.record->kind == ATTRIBUTE_vscale_range)
            verify_vscale_range(verifier, attribute_number_pair(module, each.record));
    }
    for (size_t i = 0; i < COUNT_OF(function_conflicts); i++)
        reject_conflict(verifier, &kinds, function_conflicts[i][0], function_conflicts[i][1]);
    // From LLVM 16 on, these are old spellings of parts of memory(...), and each takes something away.
    int access_count = has_kind(&kinds, ATTRIBUTE_readnone) + has_kind(&kinds, ATTRIBUTE_readonly) +
                       has_kind(&kinds, ATTRIBUTE_writeonly);
    bool is_inaccessible =
        has_kind(&kinds, ATTRIBUTE_inaccessiblememonly) || has_kind(&kinds, ATTRIBUTE_inaccessiblemem_or_argmemonly);
    require_in(verifier, OLDEST_LLVM, 15,
               access_count < 2 && !(is_inaccessible && has_kind(&kinds, ATTRIBUTE_readnone)),
               "these attributes contradict each other about the memory that the function uses");
    verify_string_attributes(verifier, set);
    verify_attribute_needs(verifier, set);
    notes =
        IS_CHECKED_SET | has_kind(&kinds, ATTRIBUTE_allocsize) * HAS_ALLOCSIZE |
        has_kind(&kinds, ATTRIBUTE_builtin) * HAS_BUILTIN | has_kind(&kinds, ATTRIBUTE_jumptable) * HAS_JUMPTABLE |
        has_kind(&kinds, ATTRIBUTE_speculatable) * HAS_SPECULATABLE | has_kind(&kinds, ATTRIBUTE_align) * HAS_ALIGN |
        has_kind(&kinds, ATTRIBUTE_preallocated) * HAS_PREALLOCATED | has_kind(&kinds, ATTRIBUTE_memory) * HAS_MEMORY;
    map_set(module->context, &verifier->checked_sets, set, notes);
    return notes;
}

static void verify_allocsize(Verifier *verifier, const Signature *signature) {
    const Module *module = verifier->module;
    NumberPair indices =
        attribute_number_pair(module, attributes_find(module, signature->function, ATTRIBUTE_allocsize));
    List parameters = type_members(module, signature->type);
    for (uint32_t i = 0; i < indices.count; i++)
        require(verifier,
                (uint64_t)indices.items[i] < parameters.count &&
                    type_is_integer(module, parameters.items[indices.items[i]]),
                "'allocsize' must give the indices of integer parameters");
}

static void verify_writable_parameters(Verifier *verifier, const Signature *signature) {
    const Module *module = verifier->module;
    List sets = list_of(module, signature->parameters);
    for (uint32_t i = 0; i < sets.count; i++) {
        if (!has_attribute(verifier, sets.items[i], ATTRIBUTE_writable))
            continue;
        const Attribute *memory = attributes_find(module, signature->function, ATTRIBUTE_memory);
        Term access = TERM_none;
        for (uint32_t j = 0; j < memory_entry_count(module, memory); j++) {
            MemoryEntry entry = memory_entry(module, memory, j);
            access =
                !entry.location || entry.location == term_value(TERM_argmem) ? value_as_term(entry.access) : access;
        }
        require(verifier, access != TERM_none && access != TERM_read,
                "a 'writable' parameter needs 'memory' to allow writing to arguments");
    }
}

// Gives the notes on its function attributes.
static unsigned verify_signature(Verifier *verifier, const Attributed *owner) {
    const Signature *signature = owner->signature;
    verify_value_attributes(verifier, signature->result, ON_RESULT,
                            type_of(verifier->module, signature->type)->element);
    require(verifier, owner->call || !has_attribute(verifier, signature->result, ATTRIBUTE_elementtype),
            "'elementtype' can stand on the result of a call, but not of a function");
    verify_parameters(verifier, owner);
    unsigned notes = verify_function_set(verifier, signature->function);
    if (notes & HAS_ALLOCSIZE)
        verify_allocsize(verifier, signature);
    if (notes & HAS_MEMORY)
        verify_writable_parameters(verifier, signature);
    return notes;
}

static CheckedSignature *cached_signature(Verifier *verifier, const Signature *signature) {
    return &verifier->checked_signatures[hash_record(signature, sizeof *signature) % SIGNATURE_CACHE_SIZE];
}

static bool is_same_signature(const CheckedSignature *one, const CheckedSignature *other) {
    return memcmp(&one->signature, &other->signature, sizeof one->signature) == 0 && one->owner == other->owner;
}

void verify_attribute_groups(Verifier *verifier) {
    const Module *module = verifier->module;
    verifier->place = NO_PLACE;
    for (uint32_t i = 0; i < module->groups.count; i++) {
        check_group_contents(module, module->groups.items[i].attributes, NO_PLACE);
        FOR_EACH_ATTRIBUTE(each, module, module->groups.items[i].attributes)
            verify_attribute_form(verifier, each.id, ON_FUNCTION);
    }
}

// LLVM replaces the attributes of the intrinsics that it knows, and does not check those of a callbr. So they only have
// to be readable.
static void verify_signature_forms(Verifier *verifier, const Signature *signature) {
    List sets = list_of(verifier->module, signature->parameters);
    verify_attribute_forms(verifier, signature->function, ON_FUNCTION);
    verify_attribute_forms(verifier, signature->result, ON_RESULT);
    for (uint32_t i = 0; i < sets.count; i++)
        verify_attribute_forms(verifier, sets.items[i], ON_PARAMETER);
}

void verify_function_attributes(Verifier *verifier, const Global *function) {
    const Module *module = verifier->module;
    const Signature *signature = &function->signature;
    uint32_t count = type_members(module, signature->type).count;
    if (global_is_intrinsic(function)) {
        verify_signature_forms(verifier, signature);
        if (verifier->is_strict && is_unknown_intrinsic(module, function, module->dialect.versions.until))
            verify_signature(verifier, &(Attributed){.signature = signature, .count = count, .is_intrinsic = true});
        return;
    }
    CheckedSignature key = {*signature, SIGNATURE_OF_FUNCTION, 0};
    CheckedSignature *cached = cached_signature(verifier, signature);
    if (!is_same_signature(cached, &key)) {
        key.notes = verify_signature(verifier, &(Attributed){.signature = signature, .count = count});
        *cached = key;
    }
    unsigned notes = cached->notes;
    require(verifier, !(notes & HAS_BUILTIN), "'builtin' can stand only on a call");
    require(verifier, !(notes & HAS_JUMPTABLE) || function->unnamed_addr == WORD_unnamed_addr,
            "'jumptable' needs 'unnamed_addr'");
    require(verifier,
            signature->convention != CONVENTION_x86_intrcc || !count ||
                has_attribute(verifier, signature_parameter(module, signature, 0), ATTRIBUTE_byval),
            "the first parameter of an 'x86_intrcc' function must be 'byval'");
    if (signature->convention == CONVENTION_amdgpu_gfx_whole_wave)
        require_from(verifier, 22,
                     count && type_members(module, signature->type).items[0] == TYPE_I1 &&
                         !has_attribute(verifier, signature_parameter(module, signature, 0), ATTRIBUTE_inreg) &&
                         !type_of(module, signature->type)->is_variadic,
                     "an 'amdgpu_gfx_whole_wave' function must first take an 'i1' that is not 'inreg', "
                     "and cannot be variadic");
}

// A vector is aligned to its size, rounded up.
static void verify_passed_alignments(Verifier *verifier, TypeId function) {
    const Module *module = verifier->module;
    List parameters = type_members(module, function);
    for (uint32_t i = 0; i <= parameters.count; i++) {
        TypeId type = i < parameters.count ? parameters.items[i] : type_of(module, function)->element;
        uint64_t bytes = type_is_vector(module, type) ? type_primitive_bits(module, type) / 8 : 0;
        require_in(verifier, 15, bytes > MAX_ALIGNMENT ? NOW : 18, bytes <= 1 << 14,
                   "the alignment of '%s' is too large for a call", type_name(verifier, type));
    }
}

void verify_call_attributes(Verifier *verifier, const Inst *call, const Global *callee) {
    const Module *module = verifier->module;
    const CallSite *site = call_site_of(module, call);
    const Signature *signature = &site->signature;
    if (call->opcode == OP_callbr) {
        verify_signature_forms(verifier, signature);
        return;
    }
    bool is_intrinsic = callee && global_is_intrinsic(callee);
    bool is_asm = !callee && as_constant(module, call_callee(call), CONSTANT_ASM);
    CheckedSignature key = {*signature,
                            is_intrinsic ? SIGNATURE_OF_INTRINSIC_CALL
                            : is_asm     ? SIGNATURE_OF_ASM_CALL
                                         : SIGNATURE_OF_CALL,
                            0};
    CheckedSignature *cached = cached_signature(verifier, signature);
    if (is_same_signature(cached, &key))
        return;
    unsigned notes =
        verify_signature(verifier, &(Attributed){signature, call, site->argument_count, is_intrinsic, is_asm});
    if (!is_intrinsic)
        verify_passed_alignments(verifier, signature->type);
    require(verifier, !(notes & HAS_ALIGN), "a call cannot have an alignment");
    require(verifier, !(notes & HAS_PREALLOCATED) || (callee && callee->intrinsic == INTRINSIC_call_preallocated_arg),
            "only a call of '@llvm.call.preallocated.arg' can be 'preallocated'");
    if ((notes & HAS_SPECULATABLE) && !is_intrinsic)
        require(verifier, callee && has_attribute(verifier, callee->signature.function, ATTRIBUTE_speculatable),
                "a call can be 'speculatable' only if its callee is");
    // Where the answer depends on the callee or on the variadic arguments, it is not kept.
    if (!(notes & (HAS_SPECULATABLE | HAS_PREALLOCATED)) &&
        list_of(module, signature->parameters).count <= type_members(module, signature->type).count)
        *cached = key;
}
