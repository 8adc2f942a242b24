// Edits of globals and constants: directly, and through ir/globals.h and ir/remap.h.
#include "ir/remap.h"
#include "tests/core/Inputs/edits/editor.h"

static Global *pick_record(Editor *editor, GlobalKind kind) {
    Value value = pick_global(editor, kind);
    return value ? global_of(editor->module, value) : NULL;
}

static Value add_global(Editor *editor, GlobalKind kind, TypeId type) {
    Module *module = editor->module;
    Symbol name = pick(editor, 4) ? unused_name(module, symbol_of(module, "added"), BINDING_GLOBAL) : 0;
    Value value = global_add(module, kind, name, type);
    if (name && global_find(module, symbol_text(module, name)) != value)
        fail_test("the new global is not found");
    return value;
}

static void add_variable(Editor *editor, Value initializer) {
    Value variable = add_global(editor, GLOBAL_VARIABLE, value_type(editor->module, initializer));
    global_of(editor->module, variable)->initializer = initializer;
}

static bool remove_global_in_constant(Editor *editor) {
    Module *module = editor->module;
    Value removed = add_global(editor, GLOBAL_VARIABLE, TYPE_I32);
    Value number = constant_cast(module, OP_ptrtoint, removed, TYPE_I64);
    add_variable(editor, constant_aggregate(module, type_array(module, TYPE_I64, 1), &number, 1));
    global_remove(module, removed);
    return true;
}

static bool remove_global(Editor *editor) {
    Value value = pick_global(editor, GLOBAL_NONE);
    if (global_of(editor->module, value) == editor->function)
        return false;
    global_remove(editor->module, value);
    return true;
}

static bool rename_global(Editor *editor) {
    Module *module = editor->module;
    Symbol model = pick(editor, 2) ? pick_record(editor, GLOBAL_NONE)->name : symbol_of(module, "1 a");
    global_rename(module, pick_global(editor, GLOBAL_NONE),
                  pick(editor, 4) ? unused_name(module, model, BINDING_GLOBAL) : 0);
    return true;
}

static bool rename_to_reserved(Editor *editor) {
    static const char *const names[] = {"llvm.trap", "llvm.used", "llvm.global_ctors", "llvm.own"};
    Symbol name = symbol_of(editor->module, names[pick(editor, COUNT_OF(names))]);
    if (global_find(editor->module, symbol_text(editor->module, name)))
        return false;
    Value value = pick_global(editor, GLOBAL_NONE);
    global_rename(editor->module, value, name);
    if (symbol_is(editor->module, name, "llvm.trap") && intrinsic_find(editor->module, INTRINSIC_trap) != value)
        fail_test("the renamed global is not found as an intrinsic");
    return true;
}

// It is invalid only if an alias or a blockaddress needs the definition.
static bool make_declaration(Editor *editor) {
    Global *global = pick_record(editor, GLOBAL_NONE);
    if (global == editor->function)
        return false;
    global_make_declaration(editor->module, global);
    return true;
}

// A copy of a global's header, with all its properties, must make a valid declaration.
static bool declare_copy(Editor *editor) {
    Module *module = editor->module;
    Global model = *pick_record(editor, GLOBAL_NONE);
    Global *copy = global_of(module, add_global(editor, GLOBAL_VARIABLE, TYPE_I8));
    model.name = copy->name;
    model.intrinsic = INTRINSIC_NONE;
    *copy = model;
    global_make_declaration(module, copy);
    return true;
}

static bool define_function(Editor *editor) {
    Module *module = editor->module;
    TypeId parameters[] = {pick_type(editor), TYPE_I32};
    Value added = add_global(editor, GLOBAL_FUNCTION, type_function(module, TYPE_I32, parameters, 2, false));
    Global *function = global_of(module, pick(editor, 2) ? added : pick_global(editor, GLOBAL_FUNCTION));
    if (function->body)
        return false;
    Builder builder = {0};
    builder_define(&builder, module, function);
    if (function->arguments && !function->signature.parameters)
        build_store(&builder, function->arguments, build_alloca(&builder, value_type(module, function->arguments), 0),
                    0);
    build_inst(&builder, OP_unreachable, 0, NULL, 0);
    builder_finish(&builder);
    builder_free(&builder);
    return true;
}

static bool replace_global(Editor *editor) {
    Module *module = editor->module;
    Value old = pick_global(editor, GLOBAL_NONE);
    if (global_of(module, old) == editor->function)
        return false;
    Value replacement =
        pick(editor, 6) ? pick_global(editor, GLOBAL_NONE) : pick_constant(editor, value_type(module, old));
    Map replacements = {0};
    map_set(module->context, &replacements, old, replacement);
    module_replace_globals(module, &replacements);
    global_remove(module, old);
    return true;
}

// Once its uses go to a copy, a variable can be removed.
static bool replace_by_copy(Editor *editor) {
    Module *module = editor->module;
    Value old = pick_global(editor, GLOBAL_VARIABLE);
    if (!old || global_of(module, old)->intrinsic)
        return false;
    Value copy = add_global(editor, GLOBAL_VARIABLE, TYPE_I8);
    Symbol name = global_of(module, old)->name, added_name = global_of(module, copy)->name;
    *global_of(module, copy) = *global_of(module, old);
    global_of(module, copy)->name = added_name;
    Map replacements = {0};
    map_set(module->context, &replacements, old, copy);
    module_replace_globals(module, &replacements);
    global_remove(module, old);
    global_rename(module, copy, name);
    return true;
}

static Value change_some_integers(void *data, Value original, Value mapped) {
    Editor *editor = data;
    const Constant *integer = as_constant(editor->module, original, CONSTANT_INTEGER);
    return integer && !pick(editor, 8) ? constant_integer(editor->module, integer->type, integer->integer + 1) : mapped;
}

static bool map_constants(Editor *editor) {
    if (!has_opaque_pointers(editor->module))
        return false; // another field would be another pointee
    module_map_constants(editor->module, change_some_integers, editor);
    return true;
}

static bool change_linkage(Editor *editor) {
    Word linkage = pick_word(editor, IS_LINKAGE);
    pick_record(editor, GLOBAL_NONE)->linkage = linkage == WORD_external ? WORD_NONE : linkage;
    return true;
}

static bool change_word(Editor *editor) {
    Global *global = pick_record(editor, GLOBAL_NONE);
    Word *slots[] = {&global->preemption, &global->visibility, &global->storage, &global->unnamed_addr};
    static const unsigned classes[] = {IS_PREEMPTION, IS_VISIBILITY, IS_STORAGE, IS_UNNAMED_ADDR};
    uint32_t index = pick(editor, COUNT_OF(slots));
    Word word = pick_word(editor, classes[index]);
    *slots[index] = word == WORD_default ? WORD_NONE : word;
    return true;
}

static bool change_property(Editor *editor) {
    Module *module = editor->module;
    Global *global = pick_record(editor, GLOBAL_NONE);
    switch (pick(editor, 10)) {
    case 0:
        global->alignment = pick_alignment(editor);
        break;
    case 1:
        global->section = symbol_of(module, "own");
        break;
    case 2:
        global->comdat = module->comdats.count && pick(editor, 4) ? module->comdats.items[0].name : SYMBOL_line;
        break;
    case 3:
        global->gc = symbol_of(module, "shadow-stack");
        break;
    case 4:
        global->code_model = symbol_of(module, pick(editor, 4) ? "large" : "small");
        break;
    case 5:
        global->sanitizers = 1;
        break;
    case 6:
        global->is_constant = global->kind == GLOBAL_VARIABLE && !global->is_constant;
        break;
    case 7:
        global->personality = pick(editor, 2) ? pick_global(editor, GLOBAL_FUNCTION) : 0;
        break;
    case 8:
        global->thread_local = pick_word(editor, IS_TLS_MODEL);
        break;
    default:
        global->prefix = pick_constant(editor, pick_type(editor));
    }
    return true;
}

static bool change_initializer(Editor *editor) {
    Global *variable = pick_record(editor, GLOBAL_VARIABLE);
    if (!variable)
        return false;
    if (has_opaque_pointers(editor->module) && pick(editor, 2))
        global_set_value_type(editor->module, variable, pick_type(editor));
    if (pick(editor, 4))
        variable->initializer = pick(editor, 4) ? pick_constant(editor, variable->value_type) : 0;
    return true;
}

static bool add_alias(Editor *editor) {
    Module *module = editor->module;
    Value target = pick_global(editor, GLOBAL_NONE);
    Global *alias = global_of(module, add_global(editor, GLOBAL_ALIAS, global_of(module, target)->value_type));
    alias->type = global_of(module, target)->type;
    alias->initializer = target;
    return true;
}

// Versions differ in which opcodes make constants.
static bool add_expression(Editor *editor) {
    Module *module = editor->module;
    Value address = pick_global(editor, GLOBAL_NONE), number = constant_cast(module, OP_ptrtoint, address, TYPE_I64);
    Opcode opcode = (Opcode)(OP_add + pick(editor, OP_addrspacecast + 1 - OP_add));
    if (opcode_table[opcode].form == FORM_CAST) {
        Value source = PICK(editor, address, number);
        add_variable(editor, constant_cast(module, opcode, source, pick_type(editor)));
        return true;
    }
    Constant shape = {.kind = CONSTANT_EXPRESSION,
                      .opcode = opcode,
                      .operation = pick_word(editor, opcode_table[opcode].operations),
                      .type = opcode_table[opcode].form == FORM_COMPARE ? TYPE_I1 : TYPE_I64,
                      .operands = constant_operand_list(module, (Value[]){number, number}, 2),
                      .place = NO_PLACE};
    shape.flags = PICK(editor, 0, 0, 0, FLAG(nsw), FLAG(exact));
    add_variable(editor, constant_intern(module, &shape));
    return true;
}

static bool add_literal(Editor *editor) {
    Module *module = editor->module;
    TypeId type = pick_type(editor);
    Value element = pick_constant(editor, PICK(editor, TYPE_I32, TYPE_FLOAT));
    ConstantKind kind = PICK(editor, CONSTANT_NULL, CONSTANT_NONE, CONSTANT_ZERO, CONSTANT_POISON);
    add_variable(editor, pick(editor, 2) ? constant_simple(module, kind, type)
                                         : constant_aggregate(module, type, (Value[]){element, element}, 2));
    return true;
}

static bool add_declaration(Editor *editor) {
    Module *module = editor->module;
    TypeId type = PICK(editor, TYPE_VOID, TYPE_LABEL, TYPE_TOKEN, TYPE_METADATA, TYPE_BFLOAT, TYPE_X86_MMX,
                       TYPE_X86_AMX, type_vector(module, TYPE_I32, 4, true), type_vector(module, TYPE_I32, 0, false));
    if (!pick(editor, 3))
        type = pick(editor, 2) ? type_array(module, type, 2) : type_struct(module, &type, 1, false);
    if (pick(editor, 2))
        add_global(editor, GLOBAL_VARIABLE, type);
    else
        add_global(editor, GLOBAL_FUNCTION, type_function(module, TYPE_VOID, &type, 1, false));
    return true;
}

const Edit global_edits[] = {
    {"removed-global-in-constant", remove_global_in_constant, BREAKS},
    {"remove-global", remove_global, MAY_BREAK},
    {"rename-global", rename_global, MAY_BREAK},
    {"rename-to-reserved", rename_to_reserved, MAY_BREAK},
    {"make-declaration", make_declaration, MAY_BREAK},
    {"declare-copy", declare_copy, KEEPS_VALID},
    {"define-function", define_function, KEEPS_VALID},
    {"replace-global", replace_global, MAY_BREAK},
    {"replace-by-copy", replace_by_copy, KEEPS_RESULT},
    {"map-constants", map_constants, MAY_BREAK},
    {"change-linkage", change_linkage, MAY_BREAK},
    {"change-word", change_word, MAY_BREAK},
    {"change-property", change_property, MAY_BREAK_UNSEEN},
    {"change-initializer", change_initializer, MAY_BREAK_UNSEEN},
    {"add-alias", add_alias, MAY_BREAK},
    {"add-expression", add_expression, MAY_BREAK},
    {"add-literal", add_literal, MAY_BREAK},
    {"add-declaration", add_declaration, MAY_BREAK},
    {0},
};
