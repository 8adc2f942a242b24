// Checks an access tag, and the types that it leads through (LangRef, "'tbaa' Metadata").
//
// In the usual format a type is a name and then pairs of a type and an offset. In the sized format it is a parent, a
// size and a name, and then triples that add each field's size.
#include "ir/verify/verifier.h"

#define require_tbaa(verifier, condition, problem) require(verifier, condition, "in '!tbaa': %s", problem)

static bool is_zero_or_one(const Module *module, Value value, int64_t most) {
    int64_t number = 0;
    return is_integer_constant(module, value, 0) && (!constant_as_integer(module, value, &number) || number == 0 ||
                                                     (most && (number == 1 || value_type(module, value) == TYPE_I1)));
}

static bool is_root_type(const Module *module, Value type) {
    return node_of(module, type)->operand_count < 2;
}

// A name, a parent that is a scalar type or a root, and perhaps an offset of 0.
static bool is_scalar_type(Verifier *verifier, Value type) {
    enum { SCALAR = 1, NOT_SCALAR };
    const Module *module = verifier->module;
    Value at = type;
    // Each is noted as none on the way up, which also ends a cycle.
    while (!note_of(verifier, NOTE_SCALAR_TYPE, at)) {
        List parts = tuple_operands(module, at);
        set_note(verifier, NOTE_SCALAR_TYPE, at, NOT_SCALAR);
        if (parts.count < 2 || parts.count > 3 || !is_node_string(parts.items[0]) || !is_node(parts.items[1]) ||
            (parts.count == 3 && !is_zero_or_one(module, parts.items[2], 0)))
            return false;
        if (is_root_type(module, parts.items[1]))
            set_note(verifier, NOTE_SCALAR_TYPE, at, SCALAR);
        else
            at = parts.items[1];
    }
    bool is_scalar = note_of(verifier, NOTE_SCALAR_TYPE, at) == SCALAR;
    for (; is_scalar && type != at; type = tuple_operands(module, type).items[1])
        set_note(verifier, NOTE_SCALAR_TYPE, type, SCALAR);
    return is_scalar;
}

typedef struct {
    Value type;
    uint64_t offset;
    TypeId offset_type;
    bool is_sized_format;
} AccessPath;

static uint64_t required_offset(Verifier *verifier, Value value) {
    int64_t number = 0;
    require_tbaa(verifier, is_integer_constant(verifier->module, value, 0), "each offset and size must be an integer");
    constant_as_integer(verifier->module, value, &number);
    return (uint64_t)number;
}

// Goes on to the field that the offset lies in.
static void enter_field(Verifier *verifier, AccessPath *path, List parts) {
    uint32_t first = path->is_sized_format ? 3 : 1, step = path->is_sized_format ? 3 : 2;
    require_tbaa(verifier,
                 path->is_sized_format ? parts.count % 3 == 0 : parts.count % 2 && is_node_string(parts.items[0]),
                 "a struct type needs a name, and a type and an offset for each field");
    if (path->is_sized_format)
        required_offset(verifier, parts.items[1]);
    uint64_t previous = 0, start = 0;
    path->type = parts.count == first && is_node(parts.items[0]) ? parts.items[0] : 0;
    for (uint32_t i = first; i < parts.count; i += step) {
        uint64_t offset = required_offset(verifier, parts.items[i + 1]);
        require_tbaa(verifier, is_node(parts.items[i]), "the type of a field must be a node");
        require_tbaa(verifier, value_type(verifier->module, parts.items[i + 1]) == path->offset_type,
                     "all offsets must have one type");
        require_tbaa(verifier, offset >= previous, "the fields must be in the order of their offsets");
        if (path->is_sized_format)
            required_offset(verifier, parts.items[i + 2]);
        previous = offset;
        if (offset <= path->offset) {
            path->type = parts.items[i];
            start = offset;
        }
    }
    require_tbaa(verifier, path->type || parts.count == first, "the offset lies before the first field");
    path->offset -= start;
}

static void verify_access_path(Verifier *verifier, AccessPath path, Value access) {
    const Module *module = verifier->module;
    bool has_seen_access = false;
    Value marker = 0; // moves on at each power of two, so that a cycle comes round to it
    for (uint32_t steps = 1; path.type && !is_root_type(module, path.type); steps++) {
        require_tbaa(verifier, path.type != marker, "a type holds itself");
        marker = steps & (steps - 1) ? marker : path.type;
        List parts = tuple_operands(module, path.type);
        bool is_access = is_same_metadata(module, path.type, access), is_scalar = is_scalar_type(verifier, path.type);
        if (steps > MAX_NESTING || !parts.count || (parts.count == 2 && !is_scalar))
            return; // LLVM too says nothing of a type with two wrong operands
        require_tbaa(verifier, !path.offset || (!is_access && !is_scalar),
                     "the offset does not lead to the start of a field");
        has_seen_access |= is_access;
        if (parts.count == 2)
            path.type = parts.items[1];
        else
            enter_field(verifier, &path, parts);
        if (has_seen_access && path.is_sized_format)
            return;
    }
    require_tbaa(verifier, has_seen_access, "the base type does not have the access type at this offset");
}

// LLVM upgrades a tag that does not start with a node: it is a scalar type, and perhaps a flag for constant memory.
static void verify_scalar_tag(Verifier *verifier, Value tag, List parts) {
    const Module *module = verifier->module;
    require_tbaa(verifier,
                 parts.count != 3
                     ? is_scalar_type(verifier, tag)
                     : is_node_string(parts.items[0]) && is_node(parts.items[1]) &&
                           (is_root_type(module, parts.items[1]) || is_scalar_type(verifier, parts.items[1])) &&
                           is_zero_or_one(module, parts.items[2], 1),
                 "a tag needs a base type, an access type and an offset");
}

void verify_access_tag(Verifier *verifier, Value tag) {
    const Module *module = verifier->module;
    List parts = tuple_operands(module, tag);
    if (note_of(verifier, NOTE_ACCESS_TAG, tag))
        return;
    set_note(verifier, NOTE_ACCESS_TAG, tag, true);
    if (parts.count < 3 || !is_node(parts.items[0])) {
        verify_scalar_tag(verifier, tag, parts);
        return;
    }
    List access = tuple_operands(module, parts.items[1]);
    bool is_sized_format = access.count >= 3 && is_node(access.items[0]);
    uint32_t flag = is_sized_format ? 4 : 3;
    require_tbaa(verifier, is_node(parts.items[1]) && (parts.count == flag || parts.count == flag + 1),
                 "a tag needs a base type, an access type and an offset");
    require_tbaa(verifier, parts.count == flag || is_zero_or_one(module, parts.items[flag], 1),
                 "the flag for constant memory must be 0 or 1");
    if (is_sized_format)
        required_offset(verifier, parts.items[3]);
    else
        require_tbaa(verifier, is_scalar_type(verifier, parts.items[1]),
                     "the access type must be a scalar: a name, a parent that leads to a root, and perhaps a 0");
    AccessPath path = {parts.items[0], required_offset(verifier, parts.items[2]), value_type(module, parts.items[2]),
                       is_sized_format};
    verify_access_path(verifier, path, parts.items[1]);
}
