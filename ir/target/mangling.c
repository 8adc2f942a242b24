// Adds the prefixes of Mach-O and of 32-bit Windows to a name, and the suffixes of Microsoft's calling conventions.
#include "ir/target/mangling.h"

// The letter after "m:", or 0.
static char mangling_style(const DataLayout *layout) {
    for (Text rest = symbol_text(layout->module, layout->text); rest.size;) {
        Text part = text_split(&rest, '-');
        if (text_starts_with(part, "m:"))
            return part.data[2];
    }
    return 0;
}

// Each argument but a result's address takes whole words of the stack.
static uint64_t argument_bytes(DataLayout *layout, const Global *function) {
    const Module *module = layout->module;
    List types = type_members(module, function->value_type);
    uint64_t total = 0, word = layout_pointer_bits(layout, 0) / 8;
    for (uint32_t i = 0; i < types.count; i++) {
        AttributeSet set = signature_parameter(module, &function->signature, i);
        const Attribute *copied = attributes_find_trait(module, set, PASSES_POINTEE);
        TypeId type = copied ? attribute_pointee(module, copied, types.items[i]) : types.items[i];
        if (!attributes_find(module, set, ATTRIBUTE_sret))
            total += align_up(layout_size(layout, type), word);
    }
    return total;
}

void put_mangled_name(Output *output, DataLayout *layout, const Global *global, Text name) {
    const Module *module = layout->module;
    char style = mangling_style(layout);
    bool is_marked = text_starts_with(name, "\1");
    if (is_marked || ((style == 'x' || style == 'w') && text_starts_with(name, "?"))) {
        put_text(output, (Text){name.data + is_marked, name.size - is_marked});
        return;
    }
    const Global *function =
        global->kind == GLOBAL_ALIAS ? global_of(module, aliased_object(module, global->initializer)) : global;
    uint32_t convention = function->signature.convention;
    bool is_vectorcall = convention == CONVENTION_x86_vectorcallcc;
    bool is_fastcall = style == 'x' && convention == CONVENTION_x86_fastcallcc;
    bool has_count = is_vectorcall || is_fastcall || (style == 'x' && convention == CONVENTION_x86_stdcallcc);
    put_string(output, is_fastcall ? "@" : !is_vectorcall && (style == 'x' || style == 'o') ? "_" : "");
    put_text(output, name);
    put_string(output, is_vectorcall ? "@" : "");
    if (has_count && (!type_of(module, function->value_type)->is_variadic || !argument_bytes(layout, function))) {
        put_char(output, '@');
        put_unsigned(output, argument_bytes(layout, function));
    }
}
