// Reports at a place, in whichever of the module's sources it lies.
#include "ir/module.h"

Place module_add_source(Module *module, Source source) {
    uint64_t start = 0;
    if (module->sources.count) {
        const PlacedSource *last = &module->sources.items[module->sources.count - 1];
        start = (uint64_t)last->start + last->source.text.size + 1; // the end of a text is a place too
    }
    if (start + source.text.size >= NO_PLACE)
        fail(module->context, "cannot add '%s': the sources of one module can total at most 4 GiB", source.name);
    vector_push(module->context, &module->sources, (PlacedSource){source, (Place)start});
    return (Place)start;
}

uint32_t place_source_index(const Module *module, Place place) {
    uint32_t low = 0, high = module->sources.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (module->sources.items[middle].start <= place)
            low = middle;
        else
            high = middle;
    }
    return low;
}

const Source *place_source(const Module *module, Place place, uint32_t *offset) {
    *offset = NO_OFFSET;
    if (place == NO_PLACE || !module->sources.count)
        return module->sources.count == 1 ? &module->sources.items[0].source : NULL;
    PlacedSource *placed = &module->sources.items[place_source_index(module, place)];
    Source *source = &placed->source;
    if (!source->text.data && module->rereader.reread)
        source->text.data = module->rereader.reread(module->rereader.data, source);
    if (source->text.data)
        *offset = place - placed->start;
    return source;
}

static void report_at_place(const Module *module, Severity severity, Place place, const char *format,
                            va_list arguments) {
    uint32_t offset;
    const Source *source = place_source(module, place, &offset);
    report_at(module->context, severity, source, offset, format, arguments);
}

_Noreturn void module_fail(const Module *module, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at_place(module, SEVERITY_ERROR, place, format, arguments);
    va_end(arguments);
    context_abandon(module->context);
}

void module_warn(const Module *module, Place place, const char *format, ...) {
    bool is_error = module->context->warnings_are_errors;
    va_list arguments;
    va_start(arguments, format);
    report_at_place(module, is_error ? SEVERITY_ERROR : SEVERITY_WARNING, place, format, arguments);
    va_end(arguments);
    if (is_error && !module->context->log)
        context_abandon(module->context);
}

void module_error(const Module *module, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at_place(module, SEVERITY_ERROR, place, format, arguments);
    va_end(arguments);
    if (!module->context->log)
        context_abandon(module->context);
}

void module_note(const Module *module, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at_place(module, SEVERITY_NOTE, place, format, arguments);
    va_end(arguments);
}
