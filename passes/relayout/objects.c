// Keeps the size and alignment of variables, stack slots, and the memory that a parameter's attribute describes.
#include "passes/relayout/relayout.h"

// What LLVM lets a module assume of a variable that names no alignment (DataLayout::getPreferredAlign).
static uint64_t implicit_variable_alignment(DataLayout *layout, const Global *variable) {
    if (!variable->initializer || (variable->linkage && !global_is_local(variable)))
        return layout_alignment(layout, variable->value_type); // the linker may choose another definition
    uint64_t alignment = layout_preferred_alignment(layout, variable->value_type);
    return alignment < 16 && layout_bits(layout, variable->value_type) > 128 ? 16 : alignment;
}

// The attribute that says what a parameter points to, or NULL.
static const Attribute *pointee_attribute(const Module *module, AttributeSet set) {
    FOR_EACH_ATTRIBUTE(each, module, set) {
        if (attribute_form(each.record) == ARGUMENTS_TYPE)
            return each.record;
    }
    return NULL;
}

// LLVM's code generator for ARM loses the last bytes of a byval that ends in the middle of a register; clang never
// gives it one so small. Gives how many bytes fill that register, or 0 if there is no need.
static uint64_t byval_filling(const Relayout *relayout, const Attribute *attribute, TypeId type) {
    enum { REGISTER_SIZE = 4, ARGUMENT_REGISTERS = 4 };
    if (attribute->kind != ATTRIBUTE_byval || !relayout->fills_byval)
        return 0;
    uint64_t size = layout_size(relayout->old_layout, type);
    return size > REGISTER_SIZE && size < REGISTER_SIZE * ARGUMENT_REGISTERS ? align_up(size, REGISTER_SIZE) - size : 0;
}

// Gives the parameter's new attributes, and sets `*pointer` to its new type. To inline assembly, `elementtype` tells
// only a size; an intrinsic may count its fields.
static AttributeSet relayout_parameter(Relayout *relayout, AttributeSet set, TypeId *pointer, bool is_asm,
                                       Place place) {
    Module *module = relayout->module;
    const Attribute *attribute = pointee_attribute(module, set);
    TypeId type = attribute ? attribute_pointee(module, attribute, *pointer) : 0;
    if (!type || !type_of(module, type)->is_sized)
        return set;
    AttributeKind kind = (AttributeKind)attribute->kind;
    TypeId padded = padded_type(relayout, type, place);
    if (padded != type &&
        ((kind == ATTRIBUTE_elementtype && !(is_asm && has_opaque_pointers(module))) || kind == ATTRIBUTE_preallocated))
        module_fail(module, place, "cannot %s: the type in '%s(%s)' has another layout %s", relayout->action,
                    attribute_table[kind].name, type_string(module, type), relayout->where);
    uint64_t filling = byval_filling(relayout, attribute, type);
    if (filling)
        padded = type_struct(module, (TypeId[]){padded, type_array(module, TYPE_I8, filling)}, 2, true);
    if (padded != type) {
        set = attributes_add(module, set, attribute_with_type(module, kind, padded));
        if (!has_opaque_pointers(module))
            *pointer = type_pointer(module, padded, type_address_space(module, *pointer));
    }
    if ((kind != ATTRIBUTE_byval && kind != ATTRIBUTE_sret) || attributes_find(module, set, ATTRIBUTE_align))
        return set;
    uint64_t alignment = layout_alignment(relayout->old_layout, type);
    return attributes_add(module, set, attribute_with_number(module, ATTRIBUTE_align, alignment));
}

static bool describes_memory(const Module *module, const Signature *signature) {
    List sets = list_of(module, signature->parameters);
    for (uint32_t i = 0; i < sets.count; i++)
        if (pointee_attribute(module, sets.items[i]))
            return true;
    return false;
}

static AttributeSet inherit_pointee_attribute(Module *module, AttributeSet set, AttributeSet callee_set) {
    const Attribute *pointee = pointee_attribute(module, callee_set);
    if (!pointee || pointee_attribute(module, set))
        return set;
    const Attribute *align = attributes_find(module, callee_set, ATTRIBUTE_align);
    set = attributes_add(module, set, attribute_intern(module, pointee));
    return align ? attributes_add(module, set, attribute_intern(module, align)) : set;
}

static void inherit_pointee_attributes(Module *module, const Inst *call) {
    CallSite *site = call_site_of(module, call);
    const Global *callee = as_global(module, call_callee(call), GLOBAL_FUNCTION);
    if (!callee || !types_match(module, callee->value_type, site->signature.type) ||
        !describes_memory(module, &callee->signature))
        return;
    AttributeSet *sets = context_allocate(module->context, site->argument_count, sizeof *sets);
    for (uint32_t i = 0; i < site->argument_count; i++)
        sets[i] = inherit_pointee_attribute(module, signature_parameter(module, &site->signature, i),
                                            signature_parameter(module, &callee->signature, i));
    signature_set_parameters(module, &site->signature, sets, site->argument_count);
    context_free(module->context, sets);
}

void spell_out_pointee_attributes(Module *module) {
    FOR_EACH_GLOBAL(function, module) {
        FOR_EACH_INST(value, module, global_of(module, function)->body) {
            if (inst_is(inst_of(module, value), IS_CALL))
                inherit_pointee_attributes(module, inst_of(module, value));
        }
    }
}

// `types` holds `count` types, one for each parameter or argument, and gets the new ones.
static void relayout_signature(Relayout *relayout, Signature *signature, TypeId *types, uint32_t count, bool is_asm,
                               Place place) {
    Module *module = relayout->module;
    AttributeSet *sets = context_allocate(module->context, count, sizeof *sets);
    for (uint32_t i = 0; i < count; i++)
        sets[i] = relayout_parameter(relayout, signature_parameter(module, signature, i), &types[i], is_asm, place);
    signature_set_parameters(module, signature, sets, count);
    context_free(module->context, sets);
    const Type *old = type_of(module, signature->type);
    if (!has_opaque_pointers(module))
        signature->type =
            type_function(module, old->element, types, list_of(module, old->members).count, old->is_variadic);
}

static TypeId relayout_function_type(Relayout *relayout, Global *function) {
    Module *module = relayout->module;
    if (!describes_memory(module, &function->signature))
        return function->value_type;
    List parameters = type_members(module, function->value_type);
    TypeId *types = context_allocate(module->context, parameters.count, sizeof *types);
    memcpy(types, parameters.items, parameters.count * sizeof *types);
    relayout_signature(relayout, &function->signature, types, parameters.count, false, function->place);
    context_free(module->context, types);
    return function->signature.type;
}

// Variables such as llvm.global_ctors are lists for the code generator, not memory.
static bool is_memory_object(const Module *module, const Global *global) {
    return (global->kind == GLOBAL_VARIABLE || global->kind == GLOBAL_ALIAS) &&
           type_of(module, global->value_type)->is_sized && !global->intrinsic;
}

void relayout_global_type(Relayout *relayout, Value global) {
    Module *module = relayout->module;
    Global *record = global_of(module, global);
    TypeId type = record->value_type;
    if (record->kind == GLOBAL_FUNCTION) {
        type = relayout_function_type(relayout, record);
    } else if (is_memory_object(module, record)) {
        type = padded_type(relayout, type, record->place);
        if (record->kind == GLOBAL_VARIABLE && !record->alignment)
            record->alignment = alignment_of(implicit_variable_alignment(relayout->old_layout, record));
    }
    if (type == record->value_type)
        return;
    if (!has_opaque_pointers(module))
        map_set(module->context, &relayout->old_address_types, global, record->type);
    global_set_value_type(module, record, type);
}

void relayout_global_contents(Relayout *relayout, Global *global) {
    Module *module = relayout->module;
    if (global->prefix)
        global->prefix = padded_constant(relayout, global->prefix, global->place);
    if (!global->initializer || !is_memory_object(module, global))
        return;
    if (global->kind == GLOBAL_VARIABLE)
        global->initializer = padded_constant(relayout, global->initializer, global->place);
    else if (!has_opaque_pointers(module))
        global->initializer = constant_cast(module, OP_bitcast, global->initializer, global->type);
}

// With typed pointers: `fresh` takes the name of `old`, and the users of `old` will get a cast of it.
static void replace_with_cast(Builder *builder, Value old, Value fresh) {
    Inst *record = inst_of(builder->module, old);
    inst_of(builder->module, fresh)->name = record->name;
    builder_replace(builder, old, build_cast(builder, OP_bitcast, fresh, record->type));
    builder_remove(builder, old);
}

void relayout_arguments(Relayout *relayout, Builder *builder) {
    Module *module = relayout->module;
    if (has_opaque_pointers(module))
        return;
    List parameters = type_members(module, builder->function->value_type);
    Value argument = builder->function->arguments;
    for (uint32_t i = 0; i < parameters.count; i++) {
        Value next = inst_of(module, argument)->next;
        if (value_type(module, argument) != parameters.items[i])
            replace_with_cast(builder, argument, build_argument(builder, argument, parameters.items[i]));
        argument = next;
    }
}

void relayout_alloca(Relayout *relayout, Builder *builder, Value alloca) {
    Module *module = relayout->module;
    Inst *record = inst_of(module, alloca);
    TypeId padded = padded_type(relayout, record->allocated_type, record->place);
    if (!record->alignment)
        record->alignment = alignment_of(layout_preferred_alignment(relayout->old_layout, record->allocated_type));
    if (padded == record->allocated_type || has_opaque_pointers(module)) {
        record->allocated_type = padded;
        return;
    }
    builder_move_before(builder, alloca);
    TypeId pointer = type_pointer(module, padded, type_address_space(module, record->type));
    Value fresh = build_inst(builder, OP_alloca, pointer, record->operands, record->operand_count);
    Inst *copy = inst_of(module, fresh);
    copy->allocated_type = padded;
    copy->alignment = record->alignment;
    copy->flags = record->flags;
    copy->attachments = record->attachments;
    replace_with_cast(builder, alloca, fresh);
}

// A byval that has been filled out is longer than its source, so it is taken from a copy that is long enough.
static Value lengthen_byval(Relayout *relayout, Builder *builder, Value pointer, AttributeSet old_set) {
    Module *module = relayout->module;
    const Attribute *attribute = pointee_attribute(module, old_set);
    TypeId type = attribute ? attribute_pointee(module, attribute, value_type(module, pointer)) : 0;
    uint64_t filling = type && type_of(module, type)->is_sized ? byval_filling(relayout, attribute, type) : 0;
    if (!filling)
        return pointer;
    uint64_t size = layout_size(relayout->old_layout, type);
    const Attribute *align = attributes_find(module, old_set, ATTRIBUTE_align);
    uint64_t alignment = align ? align->number : layout_alignment(relayout->old_layout, type);
    Value copy = build_alloca(builder, type_array(module, TYPE_I8, size + filling), alignment);
    build_memcpy(builder, copy, alignment, pointer, 0, size);
    return build_cast(builder, OP_addrspacecast, build_pointer_cast(builder, copy, type), value_type(module, pointer));
}

void relayout_call_arguments(Relayout *relayout, Builder *builder, Value call) {
    Module *module = relayout->module;
    Inst *record = inst_of(module, call);
    CallSite *site = call_site_of(module, record);
    if (!describes_memory(module, &site->signature))
        return;
    TypeId *types = context_allocate(module->context, site->argument_count, sizeof *types);
    for (uint32_t i = 0; i < site->argument_count; i++)
        types[i] = value_type(module, call_argument(record, i));
    Signature old = site->signature;
    relayout_signature(relayout, &site->signature, types, site->argument_count,
                       as_constant(module, call_callee(record), CONSTANT_ASM), record->place);
    builder_move_before(builder, call);
    for (uint32_t i = 0; i < site->argument_count; i++) {
        Value argument =
            lengthen_byval(relayout, builder, call_argument(record, i), signature_parameter(module, &old, i));
        set_call_argument(record, i, build_cast(builder, OP_bitcast, argument, types[i]));
    }
    set_call_callee(record, build_pointer_cast(builder, call_callee(record), site->signature.type));
    context_free(module->context, types);
}
