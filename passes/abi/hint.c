// Lays out the C type that an "irtx-c-type" hint spells.
#include "passes/abi/c_type.h"

#define MAX_HINT_ALIGNMENT 4096

typedef struct {
    CTypes *types;
    Symbol hint;
} HintReader;

static _Noreturn void reject_hint(const HintReader *reader, uint32_t column, const char *problem) {
    Module *module = reader->types->module;
    Output quoted = {.context = module->context};
    put_quoted(&quoted, module, reader->hint);
    module_fail(module, reader->types->place, "in the C type %s, at character %u: %s", output_finish(&quoted).data,
                column + 1, problem);
}

static uint64_t hinted_alignment(const HintReader *reader, const Pattern *pattern) {
    uint32_t number = pattern->number;
    if (!number || number > MAX_HINT_ALIGNMENT || (number & (number - 1)))
        reject_hint(reader, pattern->column, "an alignment is a power of two, up to 4096");
    return number;
}

static const CType *hinted_type(const HintReader *reader, const Pattern *pattern);

typedef struct {
    CType *record;
    bool is_packed;
    RecordRules rules;
    uint64_t next_bit;  // where the next member may start
    uint64_t unit_size; // Microsoft's rules: the size of the unit that the last member, a bit-field, lies in
    uint64_t free_bits; // and what is left of that unit, which ends at `next_bit`
} RecordCursor;

// Gives the offset.
static uint64_t take_bytes(RecordCursor *cursor, uint64_t size, uint64_t alignment) {
    uint64_t offset = align_up((cursor->next_bit + 7) / 8, alignment);
    cursor->next_bit = 8 * (offset + size);
    cursor->free_bits = 0;
    return offset;
}

// A bit-field never straddles more units of its type's alignment than the type itself takes. Gives its first bit.
static uint64_t take_sysv_bits(RecordCursor *cursor, const CType *declared, uint32_t bits) {
    uint64_t unit = 8 * declared->alignment;
    if (!cursor->is_packed && cursor->next_bit % unit + bits > 8 * declared->size)
        cursor->next_bit = align_up(cursor->next_bit, unit);
    cursor->next_bit += bits;
    return cursor->next_bit - bits;
}

static uint64_t take_microsoft_bits(RecordCursor *cursor, const CType *declared, uint32_t bits) {
    if (cursor->unit_size != declared->size || bits > cursor->free_bits) {
        take_bytes(cursor, declared->size, cursor->is_packed ? 1 : declared->alignment);
        cursor->unit_size = declared->size;
        cursor->free_bits = 8 * declared->size;
    }
    cursor->free_bits -= bits;
    return cursor->next_bit - cursor->free_bits - bits;
}

static void add_bit_field(const HintReader *reader, RecordCursor *cursor, const Pattern *pattern) {
    const CType *declared = hinted_type(reader, pattern->first);
    uint32_t bits = pattern->number;
    bool is_in_union = cursor->record->kind == C_UNION;
    if (declared->kind != C_INTEGER || !bits || bits > 8 * declared->size)
        reject_hint(reader, pattern->column, "a bit-field has from one bit to all the bits of an integer type");
    if (cursor->rules == RECORDS_MINGW && (is_in_union || cursor->is_packed))
        reject_hint(reader, pattern->column,
                    "for MinGW, gcc and clang disagree on a bit-field in a union or a packed struct");
    uint64_t first = (cursor->rules == RECORDS_SYSV ? take_sysv_bits : take_microsoft_bits)(cursor, declared, bits);
    CType *bytes = arena_allocate(reader->types->module->context, sizeof *bytes);
    *bytes = (CType){C_INTEGER, 0, (first % 8 + bits + 7) / 8, 1, 1, .declared = declared, .bits = bits};
    bytes->is_mixed = true;
    bool is_unaligned = cursor->is_packed || (cursor->rules == RECORDS_MSVC && is_in_union);
    c_record_add(cursor->record, bytes, first / 8, is_unaligned ? 1 : declared->alignment);
}

static void raise_to(uint64_t *number, uint64_t least) {
    if (*number < least)
        *number = least;
}

static void add_hinted_member(const HintReader *reader, RecordCursor *cursor, const Pattern *pattern) {
    bool is_aligned = pattern->letter == 'A';
    const CType *member = hinted_type(reader, is_aligned ? pattern->first : pattern);
    uint64_t stated = is_aligned ? hinted_alignment(reader, pattern) : 0;
    uint64_t alignment = cursor->is_packed ? 1 : member->alignment;
    raise_to(&alignment, stated);
    if (cursor->rules == RECORDS_MSVC)
        raise_to(&alignment, member->has_aligned_attribute ? member->alignment : member->required_alignment);
    raise_to(&cursor->record->required_alignment, stated);
    c_record_add(cursor->record, member, take_bytes(cursor, member->size, alignment), alignment);
}

static const CType *hinted_record(const HintReader *reader, const Pattern *pattern) {
    uint32_t count = 0;
    for (const Pattern *member = pattern->first; member; member = member->next)
        count++;
    CType *record = c_record_open(reader->types, pattern->letter == 'u' ? C_UNION : C_STRUCT, count);
    RecordCursor cursor = {record, pattern->letter == 'k', .rules = reader->types->target->scalars.records};
    for (const Pattern *member = pattern->first; member && record->size <= MAX_C_TYPE_SIZE; member = member->next) {
        if (record->kind == C_UNION)
            cursor.next_bit = cursor.free_bits = 0;
        if (member->letter == 'b')
            add_bit_field(reader, &cursor, member);
        else
            add_hinted_member(reader, &cursor, member);
        raise_to(&record->size, (cursor.next_bit + 7) / 8);
    }
    record->has_aligned_attribute = pattern->has_number;
    uint64_t stated = pattern->has_number ? hinted_alignment(reader, pattern) : 0;
    raise_to(&record->required_alignment, stated);
    raise_to(&record->alignment, stated);
    record->size = align_up(record->size, record->alignment);
    if (!record->size && cursor.rules == RECORDS_MSVC)
        record->size = align_up(4, record->alignment);
    c_record_close(reader->types, record);
    return record;
}

static const CType *hinted_leaf(const HintReader *reader, const Pattern *pattern) {
    Module *module = reader->types->module;
    TypeId type = pattern->letter == 'P' ? type_pointer(module, TYPE_I8, 0) : pattern_type(module, pattern);
    const CType *leaf = c_type_from_llvm(reader->types, type);
    if (!leaf)
        reject_hint(reader, pattern->column, "C has no such type on this target");
    return leaf;
}

static const CType *hinted_type(const HintReader *reader, const Pattern *pattern) {
    switch (pattern->letter) {
    case 's':
    case 'k':
    case 'u':
        return hinted_record(reader, pattern);
    case 'a':
        return c_type_repeat(reader->types, C_ARRAY, hinted_type(reader, pattern->first), pattern->number);
    case 'z':
        if (!strchr("fdeg", pattern->first->letter))
            reject_hint(reader, pattern->column, "a complex number is made of f, d, e or g");
        return c_type_repeat(reader->types, C_COMPLEX, hinted_type(reader, pattern->first), 2);
    case 'b':
    case 'A':
        reject_hint(reader, pattern->column, "this stands only directly in a struct or a union");
    default:
        return hinted_leaf(reader, pattern);
    }
}

const CType *c_type_from_hint(CTypes *types, Symbol hint) {
    uint32_t found = map_get(&types->by_hint, hint);
    if (found)
        return types->known.items[found - 1];
    HintReader reader = {types, hint};
    PatternError error;
    const Pattern *pattern =
        pattern_parse(types->module->context, symbol_text(types->module, hint), PATTERN_IN_HINT, &error);
    if (error.message)
        reject_hint(&reader, error.column, error.message);
    if (pattern->next)
        reject_hint(&reader, pattern->next->column, "a hint is one type; write a struct as s(...)");
    return c_type_remember(types, &types->by_hint, hint, hinted_type(&reader, pattern));
}
