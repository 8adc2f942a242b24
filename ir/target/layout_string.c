// Reads a `target datalayout` string. It accepts what any LLVM from 14 on accepts.
#include "ir/target/layout.h"

enum { MOST_LAYOUT_ENTRIES = 1024 };

typedef struct {
    DataLayout *layout;
    Text specification; // one part between dashes
    Text rest;          // its fields that are not yet read
    Place place;
} LayoutReader;

static _Noreturn void reject_specification(LayoutReader *reader, const char *problem) {
    Module *module = reader->layout->module;
    module_fail(module, reader->place, "bad data layout: '%s' %s", arena_string(module->context, reader->specification),
                problem);
}

static void limit_layout_if(LayoutReader *reader, bool is_limited, Version from, Version until) {
    DataLayout *layout = reader->layout;
    if (!is_limited)
        return;
    layout->versions = intersect_versions(layout->versions, (Versions){from, until});
    layout->odd_part = arena_string(layout->module->context, reader->specification);
}

// LLVM 20 began to refuse what has no meaning.
static void note_if_sloppy(LayoutReader *reader, bool is_sloppy) {
    limit_layout_if(reader, is_sloppy, OLDEST_LLVM, 19);
}

static uint32_t next_layout_number(LayoutReader *reader, bool may_be_empty) {
    Text field = text_split(&reader->rest, ':');
    if (!field.size && !may_be_empty)
        reject_specification(reader, "lacks a number");
    uint32_t number = 0;
    for (size_t at = 0; at < field.size; at++) {
        if (field.data[at] < '0' || field.data[at] > '9')
            reject_specification(reader, "has a field that is not a number");
        number = number * 10 + (uint32_t)(field.data[at] - '0');
        if (number >= 1u << 24)
            reject_specification(reader, "has a number that needs more than 24 bits");
    }
    return number;
}

static uint32_t next_layout_alignment(LayoutReader *reader, bool may_be_zero) {
    uint32_t bits = next_layout_number(reader, false);
    if (bits % 8 || (bits & (bits - 1)) || (!bits && !may_be_zero) || bits / 8 > UINT16_MAX)
        reject_specification(reader, "has an alignment that is not 8 bits times a power of two");
    return bits / 8;
}

// <abi>[:<preferred>]
static void read_alignments(LayoutReader *reader, LayoutEntry *entry) {
    entry->alignment = next_layout_alignment(reader, entry->letter == 'a');
    if (!entry->alignment)
        entry->alignment = 1;
    entry->preferred_alignment = reader->rest.size ? next_layout_alignment(reader, true) : entry->alignment;
    note_if_sloppy(reader, !entry->preferred_alignment);
    if (!entry->preferred_alignment)
        entry->preferred_alignment = 1;
    if (entry->preferred_alignment < entry->alignment)
        reject_specification(reader, "prefers an alignment below the ABI alignment");
}

static void skip_layout_bytes(LayoutReader *reader, size_t count) {
    reader->rest.data += count;
    reader->rest.size -= count;
}

// p[flags][<address space>][(name)]:<size>:<abi>[:<preferred>[:<index size>]]
static void read_pointer_entry(LayoutReader *reader, LayoutEntry *entry) {
    Text head = text_split(&reader->rest, ':');
    Text fields = reader->rest;
    reader->rest = text_split(&head, '(');
    for (; reader->rest.size && strchr("uezo", reader->rest.data[0]); skip_layout_bytes(reader, 1))
        limit_layout_if(reader, true, strchr("zo", reader->rest.data[0]) ? 23 : 22, NOW);
    limit_layout_if(reader, head.size, 22, NOW);
    entry->key = next_layout_number(reader, true);
    if (head.size) {
        Module *module = reader->layout->module;
        Symbol name = intern_copy(&module->interner, text_split(&head, ')'));
        map_set(module->context, &reader->layout->named_address_spaces, name, entry->key + 1);
    }
    reader->rest = fields;
    entry->pointer_bits = next_layout_number(reader, false);
    read_alignments(reader, entry);
    entry->index_bits = reader->rest.size ? next_layout_number(reader, false) : entry->pointer_bits;
    if (!entry->pointer_bits || !entry->index_bits)
        reject_specification(reader, "has a size of zero");
    limit_layout_if(reader, entry->pointer_bits % 8 || entry->index_bits % 8, 14, NOW);
    limit_layout_if(reader, entry->index_bits > entry->pointer_bits, OLDEST_LLVM, 17);
    if (entry->index_bits > MAX_INTEGER_BITS)
        reject_specification(reader, "has an index wider than any integer");
}

static void read_type_entry(LayoutReader *reader, char letter) {
    DataLayout *layout = reader->layout;
    LayoutEntry entry = {.letter = letter};
    if (letter == 'p') {
        read_pointer_entry(reader, &entry);
    } else {
        entry.key = next_layout_number(reader, letter == 'a');
        if (letter == 'a' && entry.key)
            reject_specification(reader, "gives aggregates a size");
        read_alignments(reader, &entry);
        note_if_sloppy(reader, letter != 'a' && !entry.key);
        limit_layout_if(reader, letter == 'i' && entry.key == 8 && entry.alignment != 1, OLDEST_LLVM, 15);
    }
    note_if_sloppy(reader, reader->rest.size);
    if (letter == 'a') {
        layout->aggregate_alignment = entry.alignment;
        layout->aggregate_preferred_alignment = entry.preferred_alignment;
    } else if (layout->entries.count < MOST_LAYOUT_ENTRIES) {
        vector_push(layout->module->context, &layout->entries, entry);
    } else {
        reject_specification(reader, "is past the limit of 1024 entries");
    }
}

static void read_width_list(LayoutReader *reader) {
    bool lists_spaces = text_starts_with(reader->rest, "i:");
    skip_layout_bytes(reader, 2 * (size_t)lists_spaces);
    do {
        uint32_t number = next_layout_number(reader, false);
        if (!number)
            reject_specification(reader, "lists 0");
        if (lists_spaces)
            map_set(reader->layout->module->context, &reader->layout->non_integral_spaces, number, true);
    } while (reader->rest.size);
}

static void read_specification(LayoutReader *reader) {
    DataLayout *layout = reader->layout;
    Text text = reader->specification;
    if (!text.size || text.data[text.size - 1] == ':')
        reject_specification(reader, "is incomplete");
    reader->rest = (Text){text.data + 1, text.size - 1};
    switch (text.data[0]) {
    case 'e':
    case 'E':
        layout->is_big_endian = text.data[0] == 'E';
        note_if_sloppy(reader, reader->rest.size);
        break;
    case 'i':
    case 'f':
    case 'v':
    case 'a':
    case 'p':
        if (!text_is(text, "ve"))
            read_type_entry(reader, text.data[0]);
        else
            layout->aligns_vectors_as_elements = true;
        limit_layout_if(reader, text_is(text, "ve"), 23, NOW);
        break;
    case 'S':
        layout->stack_alignment = next_layout_alignment(reader, true);
        note_if_sloppy(reader, !layout->stack_alignment);
        break;
    case 'P':
        layout->program_address_space = next_layout_number(reader, false);
        break;
    case 'A':
        layout->alloca_address_space = next_layout_number(reader, false);
        break;
    case 'G':
        layout->globals_address_space = next_layout_number(reader, false);
        break;
    case 'n':
        read_width_list(reader);
        break;
    case 'F':
        if (!text_starts_with(text, "Fi") && !text_starts_with(text, "Fn"))
            reject_specification(reader, "must start with 'Fi' or 'Fn'");
        skip_layout_bytes(reader, 1);
        note_if_sloppy(reader, !next_layout_alignment(reader, true));
        break;
    case 'm':
        if (!text_is_one_of(text, "m:e m:l m:o m:m m:x m:w m:a"))
            reject_specification(reader, "names no known mangling");
        break;
    case 's':
        break; // obsolete, and ignored
    default:
        reject_specification(reader, "is not a known specification");
    }
}

static void read_specifications(DataLayout *layout, Text text, Place place) {
    LayoutReader reader = {.layout = layout, .place = place};
    for (bool is_last = !text.size; !is_last;) {
        is_last = !memchr(text.data, '-', text.size);
        reader.specification = text_split(&text, '-');
        read_specification(&reader);
    }
}

DataLayout *layout_parse(Module *module, Text text, Place place) {
    DataLayout *layout = arena_allocate(module->context, sizeof *layout);
    layout->module = module;
    layout->place = place;
    layout->versions = ALL_VERSIONS;
    layout->text = intern_copy(&module->interner, text);
    read_specifications(
        layout,
        text_of("p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0:64"),
        place);
    read_specifications(layout, text, place);
    return layout;
}
