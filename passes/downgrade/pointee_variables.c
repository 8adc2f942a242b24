// Union-find over pointee variables, with unification that can be undone.
#include "passes/downgrade/pointee_variables.h"

enum {
    MOST_UNIFIED = 2048,     // variables in one unification, so that many that fail stay cheap
    HEAVIEST_POINTEE = 2048, // parts; pointers to functions over such pointers could double a spelling at each level
};

void pointee_variables_init(PointeeVariables *variables, Module *module) {
    *variables = (PointeeVariables){.module = module};
    // Room that stays unused costs nothing, and growing would copy megabytes.
    vector_reserve(module->context, &variables->classes, 2 * module->insts.count);
    vector_push(module->context, &variables->classes,
                (PointeeClass){.pointee.type = TYPE_I8, .rank = UINT8_MAX, .is_fixed = true});
    vector_push(module->context, &variables->members, (OpenMember){0});
}

void pointee_variables_free(PointeeVariables *variables) {
    Context *context = variables->module->context;
    context_free(context, variables->classes.items);
    context_free(context, variables->counts.items);
    context_free(context, variables->member_tables.items);
    context_free(context, variables->members.items);
    context_free(context, variables->trail.items);
}

// Of a struct or a function type.
static uint32_t count_member_variables(PointeeVariables *variables, const Type *record) {
    List members = list_of(variables->module, record->members);
    uint32_t count = variable_count(variables, record->element);
    for (uint32_t i = 0; i < members.count && count < MAX_POOL_SIZE; i++)
        count += variable_count(variables, members.items[i]);
    if (count >= MAX_POOL_SIZE)
        module_fail(variables->module, record->place, "this type holds too many pointers");
    return count;
}

uint32_t count_new_type_variables(PointeeVariables *variables, TypeId type) {
    Module *module = variables->module;
    const Type *record = type_of(module, type);
    uint32_t count = record->kind == TYPE_POINTER;
    if (record->kind == TYPE_ARRAY || record->kind == TYPE_VECTOR)
        count = variable_count(variables, record->element);
    else if (record->kind == TYPE_FUNCTION || (record->kind == TYPE_STRUCT && !record->is_named))
        count = count_member_variables(variables, record);
    side_set(module->context, &variables->counts, type, count + 1);
    return count;
}

static PointeeVariable add_pointee_variables(PointeeVariables *variables, uint32_t count) {
    PointeeVariable first = variables->classes.count;
    for (uint32_t i = 0; i < count; i++)
        vector_push(variables->module->context, &variables->classes, (PointeeClass){.parent = first + i});
    return count ? first : GENERIC_POINTEE;
}

PointeeVariable add_address_variable(PointeeVariables *variables, OpenType object) {
    PointeeVariable variable = variables->classes.count;
    vector_push(variables->module->context, &variables->classes,
                (PointeeClass){.parent = variable, .pointee = object, .is_fixed = true});
    return variable;
}

OpenType open_type(PointeeVariables *variables, TypeId type) {
    return (OpenType){type_of(variables->module, type)->erased,
                      add_pointee_variables(variables, variable_count(variables, type))};
}

OpenType open_result(PointeeVariables *variables, OpenType function) {
    TypeId type = type_of(variables->module, function.type)->element;
    return (OpenType){type_of(variables->module, type)->erased,
                      variable_count(variables, type) ? function.first : GENERIC_POINTEE};
}

static void list_open_members(PointeeVariables *variables, TypeId type) {
    Module *module = variables->module;
    const Type *record = type_of(module, type);
    List members = list_of(module, record->members);
    PointeeVariable next = record->is_named
                               ? add_pointee_variables(variables, count_member_variables(variables, record))
                               : variable_count(variables, record->element);
    side_set(module->context, &variables->member_tables, type, variables->members.count);
    for (uint32_t i = 0; i < members.count; i++) {
        uint32_t count = variable_count(variables, members.items[i]);
        OpenType open = {type_of(module, members.items[i])->erased, count ? next : GENERIC_POINTEE};
        vector_push(module->context, &variables->members, (OpenMember){open, count && !record->is_named});
        next += count;
    }
}

OpenType open_member(PointeeVariables *variables, OpenType whole, uint32_t index) {
    if (!side_get(&variables->member_tables, whole.type)) {
        const Type *record = type_of(variables->module, whole.type);
        if (record->kind == TYPE_ARRAY || record->kind == TYPE_VECTOR)
            return (OpenType){record->element, whole.first};
        list_open_members(variables, whole.type);
    }
    const OpenMember *member = &variables->members.items[variables->member_tables.items[whole.type] + index];
    if (!member->is_relative)
        return member->open;
    return (OpenType){member->open.type, whole.first ? whole.first + member->open.first : GENERIC_POINTEE};
}

void fix_pointee(PointeeVariables *variables, PointeeVariable variable, OpenType pointee) {
    PointeeClass *root = pointee_class(variables, variable);
    if (root->is_fixed)
        return;
    root->pointee = pointee;
    root->is_fixed = true;
}

void make_pointees_generic(PointeeVariables *variables, OpenType type) {
    for (uint32_t i = 0; type.first && i < variable_count(variables, type.type); i++) {
        PointeeClass *root = pointee_class(variables, type.first + i);
        if (!root->is_fixed)
            root->parent = GENERIC_POINTEE;
    }
}

static bool try_unifying(PointeeVariables *variables, OpenType one, OpenType other, unsigned depth, uint32_t *budget) {
    if (one.type != other.type || depth > DEEPEST_POINTEE)
        return false;
    uint32_t count = one.first == other.first ? 0 : variable_count(variables, one.type);
    for (uint32_t i = 0; i < count; i++) {
        PointeeClass *kept = pointee_class(variables, one.first ? one.first + i : GENERIC_POINTEE);
        PointeeClass *joined = pointee_class(variables, other.first ? other.first + i : GENERIC_POINTEE);
        if (!(*budget)--)
            return false;
        if (kept == joined)
            continue;
        if (kept->rank < joined->rank) {
            PointeeClass *higher = joined;
            joined = kept;
            kept = higher;
        }
        vector_reserve(variables->module->context, &variables->trail, 2);
        variables->trail.items[variables->trail.count++] = (PointeeChange){kept->parent, *kept};
        variables->trail.items[variables->trail.count++] = (PointeeChange){joined->parent, *joined};
        joined->parent = kept->parent;
        kept->rank += kept->rank == joined->rank;
        kept->is_fixed |= joined->is_fixed;
        kept->is_received = false;
        if (!kept->pointee.type)
            kept->pointee = joined->pointee;
        else if (joined->pointee.type && !try_unifying(variables, kept->pointee, joined->pointee, depth + 1, budget))
            return false;
    }
    return true;
}

void unify_types(PointeeVariables *variables, OpenType one, OpenType other) {
    uint32_t budget = MOST_UNIFIED;
    variables->trail.count = 0;
    if (try_unifying(variables, one, other, 0, &budget))
        return;
    while (variables->trail.count) {
        const PointeeChange *change = &variables->trail.items[--variables->trail.count];
        variables->classes.items[change->variable] = change->before;
    }
}

TypeId leading_member(const Module *module, TypeId type) {
    const Type *record = type_of(module, type);
    if (!record->is_sized || record->has_scalable)
        return 0;
    if (record->kind == TYPE_STRUCT && record->members)
        return list_of(module, record->members).items[0];
    return record->kind == TYPE_ARRAY ? record->element : 0;
}

bool unify_leading(PointeeVariables *variables, OpenType outer, OpenType inner) {
    for (unsigned depth = 0; outer.type != inner.type; depth++) {
        if (depth == DEEPEST_POINTEE || !leading_member(variables->module, outer.type))
            return false;
        outer = open_member(variables, outer, 0);
    }
    if (outer.first != inner.first)
        unify_types(variables, outer, inner);
    return true;
}

static TypeId resolve_at_depth(PointeeVariables *variables, OpenType open, unsigned depth);

// The pointee always has the type of its class, unless it stands inside itself. The limits only make the pointers in
// it generic.
static TypeId resolve_pointer(PointeeVariables *variables, PointeeVariable variable, unsigned depth) {
    Module *module = variables->module;
    PointeeClass *root = pointee_class(variables, variable);
    if (root->resolved)
        return root->resolved;
    if (root->is_resolving)
        return type_pointer(module, TYPE_I8, 0);
    OpenType pointee = root->pointee;
    if (!pointee.type || pointee.type == TYPE_I8)
        return root->resolved = type_pointer(module, TYPE_I8, 0);
    root->is_resolving = true;
    TypeId type = depth < DEEPEST_POINTEE ? resolve_at_depth(variables, pointee, depth + 1) : 0;
    const Type *record = type_of(module, type);
    if (!type || record->weight > HEAVIEST_POINTEE || record->nesting > DEEPEST_POINTEE)
        type = resolve_at_depth(variables, (OpenType){pointee.type, GENERIC_POINTEE}, depth);
    return pointee_class(variables, variable)->resolved = type_pointer(module, type, 0);
}

static TypeId resolve_at_depth(PointeeVariables *variables, OpenType open, unsigned depth) {
    Module *module = variables->module;
    if (open.type == TYPE_PTR)
        return resolve_pointer(variables, open.first, depth);
    const Type *record = type_of(module, open.type);
    if (record->kind == TYPE_POINTER)
        return pointer_like(module, open.type, type_of(module, resolve_pointer(variables, open.first, depth))->element);
    if (!variable_count(variables, open.type))
        return open.type;
    Type shape = *record;
    shape.element = resolve_at_depth(variables, open_result(variables, open), depth + 1);
    uint32_t count = type_members(module, open.type).count;
    TypeId few[16];
    TypeId *members = count > COUNT_OF(few) ? context_allocate(module->context, count, sizeof *members) : few;
    for (uint32_t i = 0; i < count; i++)
        members[i] = resolve_at_depth(variables, open_member(variables, open, i), depth + 1);
    shape.members = count ? list_intern(module, members, count) : 0;
    if (members != few)
        context_free(module->context, members);
    return type_intern(module, &shape);
}

TypeId resolve_new_type(PointeeVariables *variables, OpenType open) {
    return resolve_at_depth(variables, open, 0);
}

TypeId pointer_like(Module *module, TypeId model, TypeId pointee) {
    if (model == TYPE_PTR)
        return type_pointer(module, pointee, 0);
    return type_with_lanes_of(module, type_pointer(module, pointee, type_address_space(module, model)), model);
}
