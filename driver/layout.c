// `irtx layout`: shows the offsets, sizes, holes and alignments of types, under one layout or two.
#include "driver/command.h"
#include "ir/spelling.h"
#include "ir/target/layout_compare.h"
#include "parser/type_text.h"
#include "support/json.h"

#include <inttypes.h>
#include <limits.h>

enum { LAYOUT_OPTION_JSON, LAYOUT_OPTION_AGAINST };

static const Option layout_options[] = {
    [LAYOUT_OPTION_JSON] = {"json", NULL, "print JSON, not a table"},
    [LAYOUT_OPTION_AGAINST] = {"against", "TRIPLE", "list the types that differ on this target (or under this layout)"},
};

static const char layout_usage[] = "usage: irtx layout [--json] [--against=TRIPLE] in.ll [TYPE...]\n"
                                   "Shows the layout of each named struct, or of the types given.\n";

typedef struct {
    bool is_json;
    const char *against;
    Module *module;
    DataLayout *sides[2]; // the module's layout, and the one that it is set against
    int side_count;
    LayoutComparison comparison;
    IdVector types;
} LayoutListing;

typedef struct {
    uint64_t offset, size, alignment;
    uint64_t hole; // the unused bytes after it
} FieldLayout;

static void take_layout_option(void *data, size_t option, const char *value) {
    LayoutListing *listing = data;
    if (option == LAYOUT_OPTION_JSON)
        listing->is_json = true;
    else
        listing->against = value;
}

static List listed_fields(const Module *module, TypeId type) {
    return list_of(module, type_kind(module, type) == TYPE_STRUCT ? type_of(module, type)->members : 0);
}

static FieldLayout layout_of_field(DataLayout *layout, TypeId type, uint32_t index) {
    TypeId field = type_element(layout->module, type, index);
    uint64_t alignment = type_of(layout->module, type)->is_packed ? 1 : layout_alignment(layout, field);
    return (FieldLayout){layout_field_offset(layout, type, index), layout_size(layout, field), alignment,
                         layout_field_hole(layout, type, index)};
}

static void put_layout_cells(Output *output, uint64_t offset, uint64_t size) {
    put_format(output, "  %7" PRIu64 " %7" PRIu64, offset, size);
}

static void put_hole_row(const LayoutListing *listing, Output *output, const FieldLayout *sides, bool is_last) {
    if (!sides[0].hole && !sides[1].hole)
        return;
    put_string(output, "       ");
    for (int side = 0; side < listing->side_count; side++) {
        put_string(output, side ? "  |" : "");
        if (sides[side].hole)
            put_layout_cells(output, sides[side].offset + sides[side].size, sides[side].hole);
        put_format(output, "%*s", sides[side].hole ? 6 : 23, "");
    }
    put_string(output, is_last ? "  (tail padding)\n" : "  (hole)\n");
}

static void put_field_rows(LayoutListing *listing, Output *output, TypeId type, uint32_t index) {
    List fields = listed_fields(listing->module, type);
    FieldLayout sides[2] = {{0}};
    for (int side = 0; side < listing->side_count; side++)
        sides[side] = layout_of_field(listing->sides[side], type, index);
    bool differs =
        listing->against && (sides[0].offset != sides[1].offset || sides[0].alignment != sides[1].alignment ||
                             !layouts_agree(&listing->comparison, fields.items[index]));
    put_format(output, "%c %5" PRIu32, differs ? '*' : ' ', index);
    for (int side = 0; side < listing->side_count; side++) {
        put_string(output, side ? "  |" : "");
        put_layout_cells(output, sides[side].offset, sides[side].size);
        put_format(output, " %5" PRIu64, sides[side].alignment);
    }
    put_format(output, "  %s\n", type_string(listing->module, fields.items[index]));
    put_hole_row(listing, output, sides, index + 1 == fields.count);
}

static void put_type_table(LayoutListing *listing, Output *output, TypeId type) {
    const Type *record = type_of(listing->module, type);
    put_format(output, "%s: ", type_string(listing->module, type));
    if (!record->is_sized) {
        put_string(output, "no size\n");
        return;
    }
    for (int side = 0; side < listing->side_count; side++)
        put_format(output, "%ssize %" PRIu64 "%s, alignment %" PRIu64, side ? " | " : "",
                   layout_size(listing->sides[side], type), record->has_scalable ? " x vscale" : "",
                   layout_alignment(listing->sides[side], type));
    put_char(output, '\n');
    List fields = listed_fields(listing->module, type);
    if (fields.count)
        put_format(output, "  field   offset    size align%s  type\n",
                   listing->against ? "  |   offset    size align" : "");
    for (uint32_t i = 0; i < fields.count; i++)
        put_field_rows(listing, output, type, i);
}

static void put_layout_tables(void *data, Output *output) {
    LayoutListing *listing = data;
    Module *module = listing->module;
    if (listing->against) {
        Symbol own = symbol_text(module, module->triple).size ? module->triple : module->data_layout;
        put_escaped(output, symbol_text(module, own));
        put_string(output, " | ");
        put_escaped(output, text_of(listing->against));
        put_string(output, listing->types.count ? "\n" : "\nno type differs\n");
    }
    for (uint32_t i = 0; i < listing->types.count; i++) {
        put_string(output, i || listing->against ? "\n" : "");
        put_type_table(listing, output, listing->types.items[i]);
    }
}

static void put_json_fields(Output *output, DataLayout *layout, TypeId type) {
    List fields = listed_fields(layout->module, type);
    put_string(output, "\"fields\": [");
    for (uint32_t i = 0; i < fields.count; i++) {
        FieldLayout field = layout_of_field(layout, type, i);
        put_string(output, i ? ",\n    {\"type\": " : "\n    {\"type\": ");
        put_json_string(output, type_text(layout->module, fields.items[i]));
        put_format(output,
                   ", \"offset\": %" PRIu64 ", \"size\": %" PRIu64 ", \"alignment\": %" PRIu64 ", \"hole\": %" PRIu64
                   "}",
                   field.offset, field.size, field.alignment, field.hole);
    }
    put_char(output, ']');
}

static void put_json_measures(Output *output, DataLayout *layout, TypeId type) {
    if (!type_of(layout->module, type)->is_sized) {
        put_string(output, "\"size\": null, \"alignment\": null, \"fields\": []");
        return;
    }
    put_format(output, "\"size\": %" PRIu64 ", \"alignment\": %" PRIu64 ", ", layout_size(layout, type),
               layout_alignment(layout, type));
    put_json_fields(output, layout, type);
}

static void put_json_type(const LayoutListing *listing, Output *output, TypeId type) {
    put_string(output, "\n  {\"type\": ");
    put_json_string(output, type_text(listing->module, type));
    put_format(output, ", \"scalable\": %s, ", type_of(listing->module, type)->has_scalable ? "true" : "false");
    put_json_measures(output, listing->sides[0], type);
    if (listing->against) {
        put_string(output, ",\n   \"against\": {");
        put_json_measures(output, listing->sides[1], type);
        put_char(output, '}');
    }
    put_char(output, '}');
}

static void put_layout_json(void *data, Output *output) {
    const LayoutListing *listing = data;
    for (int side = 0; side < listing->side_count; side++) {
        put_string(output, side ? ",\n \"against_data_layout\": " : "{\"data_layout\": ");
        put_json_string(output, symbol_text(listing->module, listing->sides[side]->text));
    }
    put_string(output, ",\n \"types\": [");
    for (uint32_t i = 0; i < listing->types.count; i++) {
        put_string(output, i ? "," : "");
        put_json_type(listing, output, listing->types.items[i]);
    }
    put_string(output, "]}\n");
}

// Measures the type here, so that an error comes before any output.
static void list_type(LayoutListing *listing, I128Watch *watch, TypeId type, bool was_asked_for) {
    const Type *record = type_of(listing->module, type);
    bool differs = false;
    if (record->is_sized || was_asked_for) {
        uint64_t alignment = layout_alignment(listing->sides[0], type);
        i128_check(watch, type, record->place);
        differs = listing->against && (!layouts_agree(&listing->comparison, type) ||
                                       alignment != layout_alignment(listing->sides[1], type));
    }
    if (differs || !listing->against)
        vector_push(listing->module->context, &listing->types, type);
}

void command_layout(Invocation *invocation) {
    LayoutListing listing = {0};
    if (!read_options(invocation, &(Syntax){layout_usage, layout_options, COUNT_OF(layout_options), take_layout_option,
                                            &listing, INT_MAX}))
        return;
    Module *module = listing.module = load_module(invocation);
    listing.sides[listing.side_count++] = module_require_layout(module, "'irtx layout'");
    if (listing.against)
        listing.sides[listing.side_count++] = layout_named(module, listing.against);
    listing.comparison = (LayoutComparison){.one = listing.sides[0], .other = listing.sides[1]};

    I128Watch watch = i128_watch(listing.sides[0]);
    for (int i = 1; i < invocation->operand_count; i++)
        list_type(&listing, &watch, parse_type_text(module, invocation->operands[i]), true);
    for (uint32_t i = 0; invocation->operand_count < 2 && i < module->named_types.count; i++)
        list_type(&listing, &watch, module->named_types.items[i], false);
    write_output(invocation->context, "-", listing.is_json ? put_layout_json : put_layout_tables, &listing);
}
