// Warns of a declaration whose type is not its definition's. Compilers write some such pairs for correct programs, and
// those pass in silence.
#include "passes/link/state.h"

// Types that are too large to compare count as the same.
static bool compare_shapes(const Module *module, TypeId one, TypeId other, unsigned *steps_left) {
    const Type *first = type_of(module, one), *second = type_of(module, other);
    if (first->erased == second->erased || !*steps_left)
        return true;
    --*steps_left;
    if (first->kind != second->kind || first->kind == TYPE_POINTER || first->kind == TYPE_TARGET)
        return false;
    if (first->is_opaque || second->is_opaque)
        return true;
    List members = list_of(module, first->members), others = list_of(module, second->members);
    if ((first->kind != TYPE_STRUCT && first->count != second->count) || first->is_packed != second->is_packed ||
        first->is_scalable != second->is_scalable || first->is_variadic != second->is_variadic ||
        members.count != others.count)
        return false;
    for (uint32_t i = 0; i < members.count; i++)
        if (!compare_shapes(module, members.items[i], others.items[i], steps_left))
            return false;
    return compare_shapes(module, first->element, second->element, steps_left);
}

bool have_one_shape(const Module *module, TypeId one, TypeId other) {
    unsigned steps_left = MAX_NESTING;
    return compare_shapes(module, one, other, &steps_left);
}

// `int f();` in C gives `i32 (...)`. In C++, a function with a parameter of incomplete type is declared as `void ()`.
static bool is_loose_prototype(const Module *module, const Global *definition, TypeId declared) {
    const Type *type = type_of(module, declared);
    if (type->members)
        return false;
    if (type->is_variadic)
        return have_one_shape(module, type->element, type_of(module, definition->value_type)->element);
    return type->element == TYPE_VOID && text_starts_with(symbol_text(module, definition->name), "_Z");
}

static TypeId without_arrays(const Module *module, TypeId type) {
    while (type_kind(module, type) == TYPE_ARRAY)
        type = type_of(module, type)->element;
    return type;
}

// `extern int a[];` has no length. clang gives a variable a literal struct that fits its initialiser, and declares the
// tables and the type information of C++ with any type.
static bool is_loose_variable(Linker *linker, const Global *definition, TypeId declared) {
    Module *result = linker->result;
    const Type *type = type_of(result, declared), *defined = type_of(result, definition->value_type);
    const Type *innermost = type_of(result, without_arrays(result, definition->value_type));
    if (type->is_opaque || text_starts_with(symbol_text(result, definition->name), "_ZT"))
        return true;
    if (type->kind == TYPE_ARRAY && !type->count && defined->kind == TYPE_ARRAY &&
        have_one_shape(result, type->element, defined->element))
        return true;
    return type_is_aggregate(result, declared) && type->is_sized && innermost->kind == TYPE_STRUCT &&
           !innermost->is_named &&
           linked_variable_size(linker, result, &(Global){.value_type = declared}) <=
               linked_variable_size(linker, result, definition);
}

static bool fits_definition(Linker *linker, const Global *definition, TypeId declared) {
    Module *result = linker->result;
    bool is_function = type_kind(result, declared) == TYPE_FUNCTION;
    if (is_function != (type_kind(result, definition->value_type) == TYPE_FUNCTION))
        return false;
    return have_one_shape(result, declared, definition->value_type) ||
           (is_function ? is_loose_prototype(result, definition, declared)
                        : is_loose_variable(linker, definition, declared));
}

void warn_about_declarations(Linker *linker) {
    Module *result = linker->result;
    for (uint32_t i = 0; i < linker->declarations.count; i++) {
        Declaration declaration = linker->declarations.items[i];
        Value replacement = map_get(&linker->replacements, declaration.global);
        Value global = replacement ? replacement : declaration.global;
        const Global *definition = global_of(result, global);
        if (global_is_declaration(definition) || fits_definition(linker, definition, declaration.value_type))
            continue;
        module_note(result, definition->place, "the definition is here");
        module_warn(result, declaration.place, "'%s' is declared as '%s', but defined as '%s'",
                    value_string(result, global), type_string(result, declaration.value_type),
                    type_string(result, definition->value_type));
    }
}
