// Checks the type of a call of an intrinsic, and its immediate arguments, against ir/intrinsics.def.
// The attributes on the declaration of a known one are no guide, as LLVM replaces them.
#include "ir/verify/verifier.h"

typedef struct {
    const Module *module;
    const uint8_t *signature, *next;
    bool checks_pointees, checks_lanes;
    TypeId overloads[2]; // A and B
    unsigned overload_count;
    TypeId types[sizeof(IntrinsicSignature)]; // for each shape
} ShapeMatch;

static Shape plain_shape(uint8_t shape) {
    return (Shape)(shape & ~IS_IMMEDIATE);
}

// Pairs the next shape with a type. The two are compared once all overloaded types are known.
static bool take_shape(ShapeMatch *match, TypeId type) {
    Shape shape = plain_shape(*match->next);
    if (shape <= SHAPE_varargs)
        return false;
    match->types[match->next++ - match->signature] = type;
    if (shape >= SHAPE_any && match->overload_count < COUNT_OF(match->overloads))
        match->overloads[match->overload_count++] = type;
    if (shape < SHAPE_struct0 || shape > SHAPE_struct8)
        return true;
    List fields = type_members(match->module, type);
    bool fits = type_kind(match->module, type) == TYPE_STRUCT && fields.count == shape_field_count(shape);
    for (uint32_t i = 0; fits && i < fields.count; i++)
        fits = take_shape(match, fields.items[i]);
    return fits;
}

static bool is_same_type(const ShapeMatch *match, TypeId one, TypeId other) {
    return match->checks_pointees ? one == other : types_match(match->module, one, other);
}

static bool is_part_of(const ShapeMatch *match, const Type *part, const Type *whole) {
    uint64_t part_count = 0;
    for (const uint8_t *shape = match->signature; *shape; shape++)
        part_count += *shape == SHAPE_part_A;
    return part->kind == TYPE_VECTOR && part->is_scalable == whole->is_scalable &&
           is_same_type(match, part->element, whole->element) && part_count && part->count == whole->count / part_count;
}

static bool is_other_pointee(const ShapeMatch *match, TypeId pointee) {
    const Module *module = match->module;
    const Type *record = type_of(module, pointee);
    if (!match->overload_count)
        return record->kind == TYPE_POINTER && !record->count && record->element == TYPE_I8;
    if (type_is_vector(module, match->overloads[0]))
        return pointee == type_scalar(module, match->overloads[0]);
    return record->kind == TYPE_STRUCT && !record->is_named && !record->members;
}

static bool has_shape(const ShapeMatch *match, Shape shape, TypeId type) {
    static const uint8_t fixed_types[] = {TYPE_VOID, TYPE_TOKEN, TYPE_METADATA, TYPE_DOUBLE, TYPE_I1,
                                          TYPE_I8,   TYPE_I16,   TYPE_I32,      TYPE_I64};
    const Module *module = match->module;
    const Type *record = type_of(module, type);
    TypeId scalar = type_scalar(module, type), first = match->overloads[0];
    bool is_vector = scalar != type, is_loose = !match->checks_lanes;
    switch (shape) {
    case SHAPE_ptr:
    case SHAPE_other_ptr:
        return record->kind == TYPE_POINTER && !record->count &&
               (!match->checks_pointees ||
                (shape == SHAPE_ptr ? record->element == TYPE_I8 : is_other_pointee(match, record->element)));
    case SHAPE_same_A:
    case SHAPE_same_B:
        return is_same_type(match, type, match->overloads[shape - SHAPE_same_A]);
    case SHAPE_mask_A:
    case SHAPE_mask_B:
        return scalar == TYPE_I1 && have_same_lanes(module, type, match->overloads[shape - SHAPE_mask_A]);
    case SHAPE_element_A:
        return is_same_type(match, type, type_scalar(module, first));
    case SHAPE_part_A:
        return is_part_of(match, record, type_of(module, first));
    case SHAPE_any_int:
    case SHAPE_scalar_int:
        return type_is_integer(module, shape == SHAPE_any_int || is_loose ? scalar : type);
    case SHAPE_any_float:
    case SHAPE_scalar_float:
        return type_is_float(shape == SHAPE_any_float || is_loose ? scalar : type);
    case SHAPE_any_vector:
        return is_vector;
    case SHAPE_any_pointer:
        return record->kind == TYPE_POINTER;
    case SHAPE_pointers_A:
        return type_is_pointer(module, scalar) && have_same_lanes(module, type, first) &&
               (!match->checks_pointees || type_of(module, scalar)->element == type_scalar(module, first));
    case SHAPE_int_vector:
        return is_vector && (is_loose || type_is_integer(module, scalar));
    case SHAPE_float_vector:
        return is_vector && (is_loose || type_is_float(scalar));
    case SHAPE_pointer_vector:
        return is_vector && (is_loose || type_is_pointer(module, scalar));
    default:
        return shape > SHAPE_i64 || type == fixed_types[shape - SHAPE_void];
    }
}

static bool fits_signature(const Module *module, const uint8_t *shapes, TypeId function, Intrinsic intrinsic,
                           Version version) {
    ShapeMatch match = {module, shapes, shapes,
                        .checks_pointees = version <= LAST_WITH_POINTEES && module->dialect.pointers == POINTERS_TYPED,
                        .checks_lanes = version >= 23 || intrinsic_is(intrinsic, CHECKS_LANES)};
    List parameters = type_members(module, function);
    if (*shapes == SHAPE_unchecked)
        return true;
    bool fits = take_shape(&match, type_of(module, function)->element);
    for (uint32_t i = 0; fits && i < parameters.count; i++)
        fits = take_shape(&match, parameters.items[i]);
    fits &= *match.next == (type_of(module, function)->is_variadic ? SHAPE_varargs : SHAPE_end);
    for (const uint8_t *shape = shapes; fits && shape < match.next; shape++)
        fits = has_shape(&match, plain_shape(*shape), match.types[shape - shapes]);
    return fits;
}

// The shapes of the parameters in the signature by which a version reads a call, or NULL if it has none that fits.
static const uint8_t *fitting_parameters(const Module *module, Intrinsic intrinsic, TypeId function, Version version) {
    const IntrinsicSignature *signature;
    for (unsigned i = 0; (signature = intrinsic_signature(intrinsic, version, i)); i++)
        if (fits_signature(module, signature->shapes, function, intrinsic, version))
            return signature->shapes + 1 + shape_field_count(signature->shapes[0]);
    return NULL;
}

bool version_reads_intrinsic_type(const Module *module, Intrinsic intrinsic, TypeId function, Version version) {
    return fitting_parameters(module, intrinsic, function, version);
}

bool is_intrinsic_type(const Module *module, Intrinsic intrinsic, TypeId function) {
    Versions known = intrinsic_table[intrinsic].versions;
    for (Version version = known.until; version >= known.from; version--)
        if (fits_signature(module, intrinsic_signature(intrinsic, version, 0)->shapes, function, intrinsic, version))
            return true;
    return false;
}

static const uint8_t *put_shape(Output *output, const uint8_t *shapes, char *next_letter) {
    static const char names[] =
        "...\0void\0token\0metadata\0double\0i1\0i8\0i16\0i32\0i64\0ptr\0ptr\0{\0{\0{\0{\0{\0{\0{\0{\0{\0"
        "A\0B\0i1 for each lane of A\0i1 for each lane of B\0A's element\0an equal part of A\0"
        "any type\0integers\0floats\0a vector\0a pointer\0a pointer for each lane of A\0"
        "an integer vector\0a float vector\0a pointer vector\0an integer\0a float";
    Shape shape = plain_shape(*shapes);
    const char *name = names;
    for (unsigned i = SHAPE_varargs; i < shape; i++)
        name += strlen(name) + 1;
    put_string(output, *shapes++ & IS_IMMEDIATE ? "immarg " : "");
    if (shape >= SHAPE_any)
        put_format(output, "%c: ", (*next_letter)++);
    put_string(output, name);
    for (unsigned i = 0; i < shape_field_count(shape); i++) {
        put_string(output, i ? ", " : "");
        shapes = put_shape(output, shapes, next_letter);
    }
    put_string(output, shape >= SHAPE_struct0 && shape <= SHAPE_struct8 ? "}" : "");
    return shapes;
}

static const char *signature_string(Context *context, const uint8_t *shapes) {
    Output output = {.context = context};
    char next_letter = 'A';
    shapes = put_shape(&output, shapes, &next_letter);
    put_string(&output, " (");
    while (*shapes) {
        shapes = put_shape(&output, shapes, &next_letter);
        put_string(&output, *shapes ? ", " : "");
    }
    put_char(&output, ')');
    return output_finish(&output).data;
}

static const char *nearest_intrinsic_hint(Context *context, Text name) {
    Suggestion best = {0};
    text_split(&name, '.');
    // Any of its last parts may be type suffixes.
    for (size_t size = 1; size <= name.size && size <= LONGEST_INTRINSIC_NAME; size++) {
        Suggestion suggestion = {.typed = {name.data, size}};
        for (unsigned id = INTRINSIC_UNKNOWN + 1; (size == name.size || name.data[size] == '.') && id < INTRINSIC_COUNT;
             id++)
            suggestion_offer(&suggestion, text_of(intrinsic_base_name((Intrinsic)id)));
        best =
            suggestion.nearest.size && (!best.nearest.size || suggestion.distance <= best.distance) ? suggestion : best;
    }
    return suggestion_hint(context, &best, "llvm.");
}

static const char *unknown_intrinsic_hint(const Verifier *verifier, const Global *function) {
    Context *context = verifier->module->context;
    if (function->intrinsic == INTRINSIC_UNKNOWN)
        return nearest_intrinsic_hint(context, symbol_text(verifier->module, function->name));
    return arena_format(context, "; it needs %s",
                        versions_string(context, intrinsic_table[function->intrinsic].versions));
}

bool is_unknown_intrinsic(const Module *module, const Global *function, Version version) {
    Text name = symbol_text(module, function->name);
    return intrinsic_in_version(name, version) == INTRINSIC_UNKNOWN && !is_target_intrinsic_name(name);
}

static void warn_if_unknown_intrinsic(Verifier *verifier, const Global *function) {
    const Module *module = verifier->module;
    Versions known = intrinsic_table[function->intrinsic].versions, wanted = module->dialect.versions;
    if (function->intrinsic == INTRINSIC_UNKNOWN ? !is_target_intrinsic_name(symbol_text(module, function->name))
                                                 : known.from > wanted.until || known.until < wanted.from)
        module_warn(module, function->place, "unknown intrinsic '@%s'%s", symbol_string(module, function->name),
                    unknown_intrinsic_hint(verifier, function));
}

// Before LLVM 23, one with the wrong type is a fault only where it is called, or lacks a parameter that LLVM would
// mark.
void verify_intrinsic_declaration(Verifier *verifier, const Global *function) {
    const Module *module = verifier->module;
    Intrinsic intrinsic = (Intrinsic)function->intrinsic;
    Versions known = intrinsic_table[intrinsic].versions;
    warn_if_unknown_intrinsic(verifier, function);
    if (known.until < NOW || fitting_parameters(module, intrinsic, function->value_type, NOW))
        return;
    const uint8_t *shapes = intrinsic_signature(intrinsic, 19, 0)->shapes;
    size_t count = type_members(module, function->value_type).count;
    bool lacks_immediate = intrinsic_in_version(symbol_text(module, function->name), 19) == intrinsic &&
                           count < strlen((const char *)shapes) - 1 &&
                           shapes[strlen((const char *)shapes) - 1] & IS_IMMEDIATE &&
                           !fitting_parameters(module, intrinsic, function->value_type, 19);
    require_in(verifier, known.from, 19, !lacks_immediate || known.from > 19,
               "this intrinsic has too few parameters; its signature is %s", signature_string(module->context, shapes));
    break_rule(verifier, 23, NOW, "the signature of this intrinsic is %s",
               signature_string(module->context, intrinsic_table[intrinsic].signature.shapes));
}

// Why a version does not take a call. Equal faults of neighbouring versions are reported as one.
typedef struct {
    enum { NO_FAULT, FAULT_UNDECLARED, FAULT_TYPE, FAULT_IMMEDIATE } kind;
    uint32_t argument;
    const IntrinsicSignature *signature;
} CallFault;

static bool is_immediate(const Module *module, Value value) {
    return value_tag(value) == VALUE_CONSTANT && !constant_is_undefined(module, value) &&
           !type_is_vector(module, value_type(module, value));
}

// Adds a bit to `immediates` for each argument that must be one.
static CallFault find_call_fault(const Module *module, const Inst *call, Version version, uint32_t *immediates) {
    const Global *callee = global_of(module, call_callee(call));
    Text name = symbol_text(module, callee->name);
    Intrinsic intrinsic = intrinsic_in_version(name, version);
    bool is_unknown = intrinsic == INTRINSIC_UNKNOWN && !is_target_intrinsic_name(name);
    if (is_unknown && callee->is_undeclared && version != 18) // which declares any name with the prefix
        return (CallFault){.kind = FAULT_UNDECLARED};
    const uint8_t *shapes = fitting_parameters(module, intrinsic, call_site_of(module, call)->signature.type, version);
    if (!shapes)
        return (CallFault){FAULT_TYPE, .signature = intrinsic_signature(intrinsic, version, 0)};
    List arguments = call_arguments(module, call);
    for (uint32_t i = 0; i < arguments.count && i < 16; i++, shapes += *shapes != SHAPE_end) {
        if (is_unknown ? !attributes_find(module, signature_parameter(module, &callee->signature, i), ATTRIBUTE_immarg)
                       : !(*shapes & IS_IMMEDIATE))
            continue;
        *immediates |= 1u << i;
        if (!is_immediate(module, arguments.items[i]))
            return (CallFault){FAULT_IMMEDIATE, .argument = i};
    }
    return (CallFault){.kind = NO_FAULT};
}

static void report_call_fault(Verifier *verifier, const Inst *call, CallFault fault, Version from, Version until) {
    const Module *module = verifier->module;
    const char *name = value_name(verifier, call_callee(call));
    if (fault.kind == FAULT_UNDECLARED)
        break_rule(verifier, from, until, "'%s' is never declared, and is no intrinsic%s", name,
                   unknown_intrinsic_hint(verifier, global_of(module, call_callee(call))));
    else if (fault.kind == FAULT_IMMEDIATE)
        break_rule(verifier, from, until, "argument %u of '%s' must be a constant number", fault.argument + 1, name);
    else
        break_rule(verifier, from, until, "the intrinsic '%s' cannot have the type '%s'; its signature is %s", name,
                   type_name(verifier, call_site_of(module, call)->signature.type),
                   signature_string(module->context, fault.signature->shapes));
}

// A note on a callee: a bit for each argument that some version wants as an immediate, and these.
enum { IS_CHECKED_CALLEE = 1 << 16, FITS_ITS_ROW = 1 << 17 };

static uint32_t judge_intrinsic_call(Verifier *verifier, const Inst *call) {
    const Module *module = verifier->module;
    const Global *callee = global_of(module, call_callee(call));
    Versions wanted = module->dialect.versions, known = intrinsic_table[callee->intrinsic].versions;
    uint32_t note = IS_CHECKED_CALLEE;
    CallFault run = {0};
    Version until = wanted.until;
    for (Version version = wanted.until; version >= wanted.from; version--) {
        CallFault fault = find_call_fault(module, call, version, &note);
        // Old text is held to the rules of LLVM 14 for the names that it does not know yet.
        if (version < known.from && known.from <= 14 && version < wanted.until)
            fault = run;
        else if (fault.kind != FAULT_TYPE && versions_hold(known, version))
            note |= FITS_ITS_ROW;
        if (run.kind && fault.kind != run.kind)
            report_call_fault(verifier, call, run, version + 1, until);
        if (fault.kind != run.kind) {
            run = fault;
            until = version;
        }
        if (!run.kind && !rule_may_hold(verifier, (Versions){OLDEST_LLVM, version - 1}))
            break;
    }
    if (run.kind)
        report_call_fault(verifier, call, run, wanted.from, until);
    if (verifier->is_strict && callee->is_undeclared && callee->place >= call->place)
        warn_if_unknown_intrinsic(verifier, callee);
    return note;
}

bool verify_intrinsic_signature(Verifier *verifier, const Inst *call) {
    const Module *module = verifier->module;
    Value value = call_callee(call);
    const Global *callee = global_of(module, value);
    TypeId type = call_site_of(module, call)->signature.type;
    bool has_own_type = types_match(module, callee->value_type, type);
    // LLVM may turn the call of a target's intrinsic into instructions, whatever its type.
    require_in(verifier, OLDEST_LLVM, intrinsic_is(callee->intrinsic, IS_DEBUG_INFO) ? 20 : NOW,
               has_own_type || callee->is_undeclared || is_target_intrinsic_name(symbol_text(module, callee->name)),
               "the intrinsic '%s' must be called with its own type, '%s'", value_name(verifier, value),
               type_name(verifier, callee->value_type));
    if (!has_own_type && !callee->is_undeclared)
        return false;
    uint32_t note = has_own_type ? side_get(&verifier->intrinsic_notes, value_index(value)) : 0;
    List arguments = call_arguments(module, call);
    for (uint32_t i = 0; (note & 0xFFFF) >> i; i++)
        if ((note >> i & 1) && i < arguments.count && !is_immediate(module, arguments.items[i]))
            note = 0;
    if (note)
        return note & FITS_ITS_ROW;
    note = judge_intrinsic_call(verifier, call);
    if (has_own_type)
        side_set(module->context, &verifier->intrinsic_notes, value_index(value), note);
    return note & FITS_ITS_ROW;
}
