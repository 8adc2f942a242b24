// Joins the variables with `appending` linkage. The elements are gathered, and each array is made once, at the end.
#include "passes/link/state.h"

// A short text can give a zeroinitializer any length.
enum { MOST_IMPLIED_ELEMENTS = 1 << 20 };

static Value array_element(Module *module, const Global *array, uint32_t index) {
    const Constant *contents = constant_of(module, array->initializer);
    TypeId type = type_of(module, array->value_type)->element;
    if (contents->kind == CONSTANT_AGGREGATE)
        return constant_operands(module, array->initializer).items[index];
    if (contents->kind == CONSTANT_STRING)
        return constant_integer(module, type, symbol_text(module, contents->text).data[index]);
    return constant_simple(module, (ConstantKind)contents->kind, type);
}

static uint32_t array_length(const Module *module, const Global *array) {
    const Type *type = type_of(module, array->value_type);
    Value contents = array->initializer;
    bool is_spelled =
        as_constant(module, contents, CONSTANT_AGGREGATE) || as_constant(module, contents, CONSTANT_STRING);
    bool is_implied = as_constant(module, contents, CONSTANT_ZERO) || constant_is_undefined(module, contents);
    if (type->kind != TYPE_ARRAY || !(is_spelled || (is_implied && type->count <= MOST_IMPLIED_ELEMENTS)))
        module_fail(module, array->place, "an 'appending' variable must list its elements, or have at most %d",
                    MOST_IMPLIED_ELEMENTS);
    return (uint32_t)type->count;
}

static void require_same_kind_of_array(LinkInput *input, const Global *own, Value counterpart) {
    Module *to = input->to;
    const Global *other = global_of(to, counterpart);
    TypeId element = clone_type(&input->cloner, type_of(input->from, own->value_type)->element);
    const char *difference =
        !can_stand_for(to, element, type_of(to, other->value_type)->element) ? "the type of their elements"
        : own->is_constant != other->is_constant                             ? "being constant"
        : own->alignment != other->alignment                                 ? "alignment"
        : own->visibility != other->visibility                               ? "visibility"
        : (own->unnamed_addr == WORD_unnamed_addr) != (other->unnamed_addr == WORD_unnamed_addr) ? "'unnamed_addr'"
        : result_symbol(input, own->section) != other->section                                   ? "section"
        : type_address_space(input->from, own->type) != type_address_space(to, other->type)      ? "address space"
                                                                                                 : NULL;
    if (!difference)
        return;
    module_note(to, other->place, "the first is here");
    module_fail(to, result_place(input, own->place), "cannot append the arrays named '%s': they differ in %s",
                value_string(to, counterpart), difference);
}

// A constructor or a destructor that names a variable runs only if this module's copy of the variable is the one taken.
static bool is_for_discarded_data(LinkInput *input, const Global *array, Value entry) {
    enum { STRUCTOR_DATA = 2 };
    Module *from = input->from;
    if ((array->intrinsic != INTRINSIC_global_ctors && array->intrinsic != INTRINSIC_global_dtors) ||
        !as_constant(from, entry, CONSTANT_AGGREGATE) || constant_operands(from, entry).count <= STRUCTOR_DATA)
        return false;
    Value data = global_under_casts(from, constant_operands(from, entry).items[STRUCTOR_DATA]);
    return data && !is_linked_when_used(input, data);
}

void append_array(LinkInput *input, Value array) {
    Linker *linker = input->linker;
    Module *from = input->from, *to = input->to;
    Global *own = global_of(from, array);
    uint32_t length = array_length(from, own);
    Value whole = counterpart_of(input, array);
    if (side_get(&input->is_chosen, value_index(array))) {
        clone_value(&input->cloner, array);
        whole = side_get(&input->copies, value_index(array));
    } else {
        require_same_kind_of_array(input, own, whole);
        side_set(from->context, &input->copies, value_index(array), whole);
    }
    Gathering *elements = gathering_named(to->context, &linker->arrays, whole, NO_PLACE);
    for (uint32_t i = 0; i < length; i++) {
        Value element = array_element(from, own, i);
        if (is_for_discarded_data(input, own, element))
            continue;
        element = clone_value(&input->cloner, element);
        vector_push(to->context, &elements->items, element);
        if (own->intrinsic == INTRINSIC_used)
            map_set(to->context, &linker->is_used, global_under_casts(to, element), true);
    }
    own->initializer = constant_simple(from, CONSTANT_ZERO, own->value_type);
}

void finish_arrays(Linker *linker) {
    Module *result = linker->result;
    for (uint32_t i = 0; i < linker->arrays.all.count; i++) {
        Value array = linker->arrays.all.items[i].name;
        IdVector elements = linker->arrays.all.items[i].items;
        if (!has_opaque_pointers(result)) { // the type of its address changes with its length
            Value longer = duplicate_global(result, array);
            global_remove(result, array);
            global_rename(result, longer, global_of(result, longer)->name);
            map_set(result->context, &linker->replacements, array, longer);
            vector_push(result->context, &linker->order, longer);
            array = longer;
        }
        Global *record = global_of(result, array);
        global_set_value_type(result, record,
                              type_array(result, type_of(result, record->value_type)->element, elements.count));
        record->initializer = elements.count
                                  ? constant_aggregate(result, record->value_type, elements.items, elements.count)
                                  : constant_simple(result, CONSTANT_ZERO, record->value_type);
    }
}
