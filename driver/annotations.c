// irtx annotations: lists a module's annotations as a table or as JSON.
#include "driver/command.h"
#include "passes/annotations/list.h"
#include "support/json.h"

// A wider cell pushes the rest of its own row along, not the whole column.
enum { ANNOTATION_COLUMNS = 6, WIDEST_ANNOTATION_COLUMN = 40 };

typedef struct {
    const char *cells[ANNOTATION_COLUMNS];
} AnnotationRow;

static const Option annotations_command_options[] = {{"json", NULL, "print an array of JSON objects, not a table"}};

static const char annotations_command_usage[] =
    "usage: irtx annotations [--json] [in.ll | -]\n"
    "Lists the annotations of globals, parameters, locals, fields and expressions.\n";

static void take_annotations_command_option(void *wants_json, size_t option, const char *value) {
    (void)option;
    (void)value;
    *(bool *)wants_json = true;
}

// JSON's escapes keep control bytes from the terminal, and each row on one line.
static const char *annotation_name_cell(Context *context, Text name) {
    if (!name.data)
        return "-";
    Output cell = {.context = context};
    put_json_string(&cell, name);
    Text quoted = output_finish(&cell);
    bool is_plain = name.size && quoted.size == name.size + 2 && !strchr(name.data, ' ');
    return is_plain ? name.data : quoted.data;
}

static const char *annotation_params_cell(Context *context, List params) {
    Output cell = {.context = context};
    put_string(&cell, params.count ? "" : "-");
    for (uint32_t i = 0; i < params.count; i++)
        put_format(&cell, "%s%u", i ? "," : "", params.items[i]);
    return output_finish(&cell).data;
}

static const char *annotation_text_cell(Context *context, const AnnotationRecord *record) {
    Output cell = {.context = context};
    if (record->text.data)
        put_json_string(&cell, record->text);
    else
        put_char(&cell, '-');
    if (!text_is(record->values, "[]"))
        put_format(&cell, " %s", record->values.data);
    put_string(&cell, record->directive ? " (directive)" : "");
    return output_finish(&cell).data;
}

static AnnotationRow annotation_row(Context *context, const AnnotationRecord *record) {
    const char *place = annotation_name_cell(context, record->file);
    if (record->line >= 0)
        place = arena_format(context, "%s:%lu", place, (unsigned long)record->line);
    return (AnnotationRow){{annotation_site_name(record->on), annotation_name_cell(context, record->symbol),
                            annotation_name_cell(context, record->name),
                            annotation_params_cell(context, record->params), place,
                            annotation_text_cell(context, record)}};
}

// One column for each UTF-8 character.
static size_t annotation_cell_width(const char *cell) {
    size_t width = 0;
    for (; *cell; cell++)
        width += (*cell & 0xC0) != 0x80;
    return width;
}

static void put_annotation_row(Output *output, const AnnotationRow *row, const size_t *widths) {
    for (size_t column = 0; column + 1 < ANNOTATION_COLUMNS; column++) {
        size_t width = annotation_cell_width(row->cells[column]);
        put_format(output, "%s%*s", row->cells[column], (int)(width < widths[column] ? widths[column] - width : 0) + 2,
                   "");
    }
    put_format(output, "%s\n", row->cells[ANNOTATION_COLUMNS - 1]);
}

static void produce_annotation_table(void *data, Output *output) {
    const AnnotationList *list = data;
    if (!list->count)
        return;
    AnnotationRow *rows = context_allocate(output->context, (size_t)list->count + 1, sizeof *rows);
    rows[0] = (AnnotationRow){{"ON", "SYMBOL", "NAME", "PARAMS", "PLACE", "TEXT"}};
    for (uint32_t i = 0; i < list->count; i++)
        rows[i + 1] = annotation_row(output->context, &list->items[i]);
    size_t widths[ANNOTATION_COLUMNS] = {0};
    for (uint32_t i = 0; i <= list->count; i++) {
        for (size_t column = 0; column < ANNOTATION_COLUMNS; column++) {
            size_t width = annotation_cell_width(rows[i].cells[column]);
            if (width > widths[column] && width <= WIDEST_ANNOTATION_COLUMN)
                widths[column] = width;
        }
    }
    for (uint32_t i = 0; i <= list->count; i++)
        put_annotation_row(output, &rows[i], widths);
    context_free(output->context, rows);
}

static void produce_annotation_json(void *list, Output *output) {
    put_annotations_json(output, *(AnnotationList *)list);
}

void command_annotations(Invocation *invocation) {
    bool wants_json = false;
    if (!read_options(invocation, &(Syntax){annotations_command_usage, annotations_command_options,
                                            COUNT_OF(annotations_command_options), take_annotations_command_option,
                                            &wants_json, 1}))
        return;
    AnnotationList list = list_annotations(load_module(invocation), &(PassHistory){0});
    write_output(invocation->context, "-", wants_json ? produce_annotation_json : produce_annotation_table, &list);
}
