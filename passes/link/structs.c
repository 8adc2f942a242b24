// Lets a named struct of the result stand for the input's if both have one name and one shape. A number at the end of a
// name does not count, as compilers and linkers add it to tell structs apart.
//
// Two structs that stay apart cost only a longer text, so the search may give up.
#include "ir/target/layout.h"
#include "passes/link/state.h"

enum { MOST_STRUCT_CANDIDATES = 32 };

// "struct.node" for "struct.node.12".
static Text struct_stem(const Module *module, TypeId type) {
    Text name = symbol_text(module, type_of(module, type)->name);
    size_t size = name.size;
    while (size && name.data[size - 1] >= '0' && name.data[size - 1] <= '9')
        size--;
    return size > 1 && size < name.size && name.data[size - 1] == '.' ? (Text){name.data, size - 1} : name;
}

typedef struct {
    const Module *module;
    Context *context;
    IdVector *hashes;
    bool ignores_pointees;
} ShapeHasher;

static bool has_shape_hash(void *data, TypeId type) {
    return side_get(((ShapeHasher *)data)->hashes, type);
}

// Of a pointee only the name counts, as it may be opaque on one side.
static void hash_shape(void *data, TypeId type) {
    const ShapeHasher *hasher = data;
    const Module *module = hasher->module;
    const Type *record = type_of(module, type);
    bool has_count = record->kind != TYPE_STRUCT && record->kind != TYPE_TARGET;
    uint64_t state = hash_step(record->kind + 256u * record->is_packed, has_count ? record->count : 0);
    TypeId named = type;
    while (!hasher->ignores_pointees && type_is_pointer(module, named))
        named = type_of(module, named)->element;
    state = hash_step(state, hash_slice(struct_stem(module, named)));
    for (uint64_t i = 0; i < type_element_count(module, type) && (!i || record->kind == TYPE_STRUCT); i++)
        state = hash_step(state, side_get(hasher->hashes, type_element(module, type, i)));
    side_set(hasher->context, hasher->hashes, type, (uint32_t)state | 1);
}

static uint32_t shape_hash(LinkInput *input, const Module *module, IdVector *hashes, TypeId type) {
    ShapeHasher hasher = {module, input->from->context, hashes, has_opaque_pointers(input->to)};
    type_walk_parts(module, type, has_shape_hash, hash_shape, &hasher);
    return side_get(hashes, type);
}

static bool is_same_text(Text one, Text other) {
    return one.size == other.size && memcmp(one.data, other.data, one.size) == 0;
}

// A struct that this input has added is opaque too, until the cloner finishes.
static bool can_complete(const LinkInput *input, TypeId counterpart) {
    return counterpart < input->cloner.first_type && !map_get(&input->is_completing, counterpart);
}

static void copy_struct_body(LinkInput *input, TypeId type, TypeId copy) {
    cloner_copy_struct_to(&input->cloner, type, copy);
    vector_push(input->from->context, &input->new_structs, type);
    vector_push(input->from->context, &input->new_structs, copy);
}

static void push_type_pair(LinkInput *input, TypeId type, TypeId counterpart) {
    vector_push(input->from->context, &input->type_pairs, type);
    vector_push(input->from->context, &input->type_pairs, counterpart);
}

// Compares the two records, and leaves their parts to be compared.
static bool unify_one_level(LinkInput *input, TypeId type, TypeId counterpart) {
    const Module *from = input->from, *to = input->to;
    const Type *own = type_of(from, type), *other = type_of(to, counterpart);
    if (own->kind != other->kind || own->is_named != other->is_named)
        return false;
    if (own->is_opaque || other->is_opaque) {
        if (!is_same_text(struct_stem(from, type), struct_stem(to, counterpart)) ||
            (!own->is_opaque && !can_complete(input, counterpart)))
            return false;
        if (!own->is_opaque)
            map_set(from->context, &input->is_completing, counterpart, type);
        return true;
    }
    List members = list_of(from, own->members), others = list_of(to, other->members);
    if (own->is_packed != other->is_packed || own->is_scalable != other->is_scalable ||
        own->is_variadic != other->is_variadic || members.count != others.count)
        return false;
    if (own->kind == TYPE_TARGET) {
        List numbers = list_of(from, (ListId)own->count);
        if (!is_same_text(symbol_text(from, own->name), symbol_text(to, other->name)) ||
            !list_holds(to, (ListId)other->count, numbers.items, numbers.count))
            return false;
    } else if (own->kind != TYPE_STRUCT && own->count != other->count) {
        return false;
    }
    for (uint32_t i = 0; i < members.count; i++)
        push_type_pair(input, members.items[i], others.items[i]);
    if (own->element)
        push_type_pair(input, own->element, other->element);
    return true;
}

static bool unify_type_pair(LinkInput *input, TypeId type, TypeId counterpart) {
    const Module *from = input->from, *to = input->to;
    if (has_opaque_pointers(to) && type_is_pointer(from, type))
        return type_is_pointer(to, counterpart) &&
               type_address_space(from, type) == type_address_space(to, counterpart);
    TypeId known = type <= TYPE_PTR ? type : side_get(&input->cloner.types, type);
    if (known)
        return can_stand_for(to, known, counterpart);
    if (!unify_one_level(input, type, counterpart))
        return false;
    cloner_map_struct(&input->cloner, type, counterpart);
    vector_push(from->context, &input->assumed_types, type);
    return true;
}

// Typed pointers make cycles, so each pair is assumed to match while its parts are compared, breadth first.
bool unify_struct_types(LinkInput *input, TypeId type, TypeId counterpart) {
    Context *context = input->from->context;
    bool matches = true;
    input->type_pairs.count = input->assumed_types.count = 0;
    push_type_pair(input, type, counterpart);
    for (uint32_t i = 0; matches && i < input->type_pairs.count; i += 2)
        matches = unify_type_pair(input, input->type_pairs.items[i], input->type_pairs.items[i + 1]);
    for (uint32_t i = 0; i < input->assumed_types.count; i++) {
        TypeId assumed = input->assumed_types.items[i], other = side_get(&input->cloner.types, assumed);
        bool completes = map_get(&input->is_completing, other) == assumed;
        if (!matches)
            cloner_map_struct(&input->cloner, assumed, 0);
        if (completes && !matches)
            map_set(context, &input->is_completing, other, 0);
        if (completes && matches)
            copy_struct_body(input, assumed, other);
    }
    return matches;
}

static TypeId add_linked_struct(LinkInput *input, TypeId type) {
    Module *to = input->to;
    Symbol name = result_symbol(input, type_of(input->from, type)->name);
    if (symbol_entry(to, name)->bindings[BINDING_TYPE])
        name = unused_name(to, intern_copy(&to->interner, struct_stem(input->from, type)), BINDING_TYPE);
    TypeId copy = type_declare_struct(to, name);
    if (!name)
        type_of(to, copy)->count = input->linker->next_struct_number++;
    vector_push(to->context, &to->named_types, copy);
    copy_struct_body(input, type, copy);
    return copy;
}

TypeId link_struct_for_cloner(void *data, TypeId type) {
    LinkInput *input = data;
    const Module *from = input->from, *to = input->to;
    unsigned tries = 0;
    FOR_EACH_LINK(link, &input->linker->structs_by_shape, shape_hash(input, from, &input->shape_hashes, type)) {
        if (unify_struct_types(input, type, link->target))
            return link->target;
        if (++tries == MOST_STRUCT_CANDIDATES)
            break;
    }
    // Where one side is opaque, there is only the name to go by.
    for (int is_stem = 0; is_stem < 2; is_stem++) {
        TypeId namesake =
            type_find(to, is_stem ? struct_stem(from, type) : symbol_text(from, type_of(from, type)->name));
        if (namesake && namesake < input->cloner.first_type && unify_struct_types(input, type, namesake))
            return namesake;
    }
    return add_linked_struct(input, type);
}

void enrol_structs(LinkInput *input) {
    for (uint32_t i = 0; i < input->new_structs.count; i += 2) {
        uint32_t hash = shape_hash(input, input->from, &input->shape_hashes, input->new_structs.items[i]);
        links_add(input->to->context, &input->linker->structs_by_shape, hash, input->new_structs.items[i + 1]);
    }
}

void enrol_structs_again(LinkInput *input) {
    Module *to = input->to;
    Links *structs = &input->linker->structs_by_shape;
    IdVector hashes = {0};
    links_free(to->context, structs);
    for (uint32_t i = 0; i < to->named_types.count; i++)
        links_add(to->context, structs, shape_hash(input, to, &hashes, to->named_types.items[i]),
                  to->named_types.items[i]);
}

void settle_types_again(Linker *linker) {
    Module *result = linker->result;
    for (TypeId type = 1; type < result->types.count; type++) {
        Type *record = type_of(result, type);
        record->is_settled = record->is_recursive = false;
    }
    types_settle(result, 1);
}

uint64_t linked_variable_size(Linker *linker, Module *module, const Global *variable) {
    if (module == linker->result && !type_of(module, variable->value_type)->is_sized) {
        bool were_settled = module->types_are_settled;
        settle_types_again(linker);
        module->types_are_settled = were_settled;
    }
    return layout_size(module->layout, variable->value_type);
}
