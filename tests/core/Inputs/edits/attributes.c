// Edits of attributes and calling conventions, on functions and on calls.
#include "tests/core/Inputs/edits/editor.h"

static Signature *pick_signature(Editor *editor) {
    const Inst *call = pick(editor, 2) ? pick_inst(editor, is_call) : NULL;
    return call ? &call_site_of(editor->module, call)->signature
                : &global_of(editor->module, pick_global(editor, GLOBAL_FUNCTION))->signature;
}

static Value pick_term(Editor *editor, uint32_t families) {
    Term term = TERM_NONE;
    while (!term_is(term, families))
        term = (Term)pick(editor, TERM_COUNT);
    return term_value(term);
}

static ListId pick_arguments(Editor *editor, AttributeArguments form) {
    static const char *const allocations[] = {"alloc", "free", "alloc,zeroed", "free,zeroed", "alloc,free"};
    Module *module = editor->module;
    Value items[2];
    for (size_t i = 0; i < COUNT_OF(items); i++)
        items[i] = number_value(module, pick(editor, 4));
    uint32_t count = 1;
    switch (form) {
    case ARGUMENTS_MEMORY:
        items[0] = pick(editor, 2) ? pick_term(editor, FAMILY(MEMORY_LOCATION)) : 0;
        items[1] = pick_term(editor, FAMILY(MEMORY_ACCESS));
        count = 2;
        break;
    case ARGUMENTS_CAPTURES:
        items[0] = pick_term(editor, FAMILY(CAPTURE) | FAMILY(UNWIND_TABLE));
        break;
    case ARGUMENTS_FLOAT_CLASSES:
        items[0] = pick(editor, 2) ? pick_term(editor, FAMILY(FLOAT_CLASS)) : items[0];
        break;
    case ARGUMENTS_UNWIND_TABLE:
        items[0] = pick_term(editor, FAMILY(UNWIND_TABLE) | FAMILY(BOOL));
        break;
    case ARGUMENTS_ALLOCATION:
        items[0] = make_value(VALUE_STRING, symbol_of(module, allocations[pick(editor, COUNT_OF(allocations))]));
        break;
    case ARGUMENTS_RANGE:
    case ARGUMENTS_BYTE_RANGES:
        count = 2;
        break;
    case ARGUMENTS_NUMBER_PAIR:
        count = 1 + pick(editor, 2);
        break;
    default:
        count = form == ARGUMENTS_SIZE ? pick(editor, 2) : 0;
    }
    return list_intern(module, items, count);
}

// An attribute for a value of the type `described`, with arguments of the right form, which may still be wrong.
static AttributeId pick_attribute(Editor *editor, AttributeKind kind, TypeId described) {
    const Type *type = type_of(editor->module, described);
    Attribute shape = {.kind = kind};
    AttributeArguments form = attribute_form(&shape);
    shape.arguments = pick_arguments(editor, form);
    if (form == ARGUMENTS_NUMBER || form == ARGUMENTS_ALIGNMENT)
        shape.number = PICK(editor, 0, 3, 8, 8, 16, 16);
    if (form == ARGUMENTS_RANGE)
        shape.type = PICK(editor, described, described, TYPE_I32);
    if (form == ARGUMENTS_TYPE && pick(editor, 8))
        shape.type = type->kind == TYPE_POINTER && type->element ? type->element : pick_type(editor);
    return attribute_intern(editor->module, &shape);
}

// Most are where some LLVM takes them.
static bool add_attribute(Editor *editor) {
    Module *module = editor->module;
    Signature *signature = pick_signature(editor);
    AttributeKind kind = (AttributeKind)(1 + pick(editor, ATTRIBUTE_STRING - 1));
    unsigned position = PICK(editor, ON_FUNCTION, ON_PARAMETER, ON_PARAMETER, ON_RESULT);
    List parameters = type_members(module, signature->type);
    if ((!(attribute_table[kind].places & position) && pick(editor, 8)) ||
        (position == ON_PARAMETER && !parameters.count))
        return false;
    if (position == ON_PARAMETER) {
        uint32_t index = pick(editor, parameters.count);
        AttributeId attribute = pick_attribute(editor, kind, parameters.items[index]);
        AttributeSet set = attributes_add(module, signature_parameter(module, signature, index), attribute);
        signature_set_parameter(module, signature, index, set);
        return true;
    }
    AttributeSet *set = position == ON_RESULT ? &signature->result : &signature->function;
    *set = attributes_add(module, *set, pick_attribute(editor, kind, type_of(module, signature->type)->element));
    // In a group, LLVM reads any number as an alignment, and only a build with assertions minds one like 3.
    AttributeSet expanded = attributes_expand(module, *set);
    bool is_aligned =
        attributes_find(module, expanded, ATTRIBUTE_align) || attributes_find(module, expanded, ATTRIBUTE_alignstack);
    if (position == ON_FUNCTION && pick(editor, 2) && !is_aligned)
        *set = attributes_as_group(module, expanded);
    return true;
}

static bool add_string_attribute(Editor *editor) {
    static const char *const values[] = {"true", "all", "12", "", NULL};
    Signature *signature = pick_signature(editor);
    Symbol name =
        PICK(editor, SYMBOL_frame_pointer, SYMBOL_no_jump_tables, SYMBOL_patchable_function_entry, SYMBOL_line);
    AttributeId attribute = attribute_string(editor->module, name, values[pick(editor, COUNT_OF(values))]);
    signature->function = attributes_add(editor->module, signature->function, attribute);
    return true;
}

static AttributeId drop_some(void *editor, AttributeId attribute) {
    return pick(editor, 2) ? attribute : 0;
}

static bool remove_attributes(Editor *editor) {
    Module *module = editor->module;
    Signature *signature = pick_signature(editor);
    signature->function = attributes_map(module, signature->function, drop_some, editor);
    uint32_t count = list_of(module, signature->parameters).count, index = pick(editor, count);
    AttributeSet set = attributes_map(module, signature_parameter(module, signature, index), drop_some, editor);
    if (count)
        signature_set_parameter(module, signature, index, set);
    return true;
}

// A number on an attribute that takes none or takes something else, or a set for a parameter that is not there.
static bool add_shapeless_attribute(Editor *editor) {
    Module *module = editor->module;
    Signature *signature = &editor->function->signature;
    AttributeKind kind = PICK(editor, ATTRIBUTE_nounwind, ATTRIBUTE_memory, ATTRIBUTE_uwtable, ATTRIBUTE_allocsize);
    if (pick(editor, 4))
        signature->function = attributes_add(module, signature->function, attribute_with_number(module, kind, 4));
    else
        signature_set_parameter(module, signature, type_members(module, signature->type).count,
                                attributes_add(module, 0, ATTRIBUTE_inreg));
    return true;
}

static bool change_convention(Editor *editor) {
    Signature *signature = pick_signature(editor);
    signature_set_convention(editor->module, signature, pick_word(editor, IS_CONVENTION));
    return true;
}

// There are many attributes, so that edit is listed several times.
const Edit attribute_edits[] = {
    {"add-attribute", add_attribute, MAY_BREAK},
    {"add-attribute", add_attribute, MAY_BREAK},
    {"add-attribute", add_attribute, MAY_BREAK},
    {"add-attribute", add_attribute, MAY_BREAK},
    {"add-string-attribute", add_string_attribute, MAY_BREAK},
    {"remove-attributes", remove_attributes, MAY_BREAK},
    {"add-shapeless-attribute", add_shapeless_attribute, MALFORMS},
    {"change-convention", change_convention, MAY_BREAK},
    {0},
};
