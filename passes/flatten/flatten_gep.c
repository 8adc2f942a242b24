// flatten-gep: turns every getelementptr into a byte offset, under the module's layout or another.
#include "ir/remap.h"
#include "passes/flatten/flatten.h"
#include "passes/pass.h"

#include <inttypes.h>

typedef struct {
    Flattener flattener;
    LayoutComparison change;  // `other` is the module's own layout, if it has one and the user gave another
    Map checked_allocations;  // by type
    bool changes_allocations; // so an offset under the new layout may lie outside its object
    Builder builder;
} FlattenPass;

static void check_allocation(FlattenPass *pass, TypeId type, Place place) {
    Module *module = pass->flattener.module;
    if (!type_of(module, type)->is_sized || layouts_agree(&pass->change, type) ||
        map_get(&pass->checked_allocations, type))
        return;
    map_set(module->context, &pass->checked_allocations, type, 1);
    pass->changes_allocations = true;
    uint64_t from = layout_size(pass->change.other, type), to = layout_size(pass->change.one, type);
    const char *change = from == to ? "the offsets within" : "the size of";
    const char *sizes =
        from == to ? "" : arena_format(module->context, " from %" PRIu64 " to %" PRIu64 " bytes", from, to);
    module_warn(module, place,
                "the layout given changes %s '%s'%s, and the module allocates that type; a code generator will lay it "
                "out its own way, which the pass retarget prevents",
                change, type_string(module, type), sizes);
}

static void check_byval_copies(FlattenPass *pass, const Signature *signature, Place place) {
    Module *module = pass->flattener.module;
    List sets = list_of(module, signature->parameters);
    List parameters = type_members(module, signature->type);
    for (uint32_t i = 0; i < sets.count; i++) {
        const Attribute *byval = attributes_find(module, sets.items[i], ATTRIBUTE_byval);
        if (byval)
            check_allocation(pass, attribute_pointee(module, byval, i < parameters.count ? parameters.items[i] : 0),
                             place);
    }
}

// A load or store that names no alignment must not come to promise more than it did.
static void keep_access_alignment(FlattenPass *pass, Inst *access) {
    TypeId type = access_type(pass->flattener.module, access);
    if (!access->alignment && layout_alignment(pass->change.one, type) > layout_alignment(pass->change.other, type))
        access->alignment = alignment_of(layout_alignment(pass->change.other, type));
}

static void prepare_for_other_layout(FlattenPass *pass, Global *global) {
    Module *module = pass->flattener.module;
    if (global->kind == GLOBAL_VARIABLE && global->initializer && !global->intrinsic)
        check_allocation(pass, global->value_type, global->place);
    if (global->body)
        check_byval_copies(pass, &global->signature, global->place);
    FOR_EACH_INST(value, module, global->body) {
        Inst *inst = inst_of(module, value);
        if (inst->opcode == OP_alloca)
            check_allocation(pass, inst->allocated_type, inst->place);
        else if (inst_is(inst, IS_CALL))
            check_byval_copies(pass, &call_site_of(module, inst)->signature, inst->place);
        else if (inst->opcode == OP_load || inst->opcode == OP_store)
            keep_access_alignment(pass, inst);
    }
}

// Drops flags that a changed offset may make false. inbounds still holds if the object has the new layout too, which
// is assumed unless the module allocates the object itself. nusw and nuw without inbounds held only for the old offset.
static uint32_t flags_that_hold(FlattenPass *pass, uint32_t flags) {
    if (!pass->change.other || !gep_moves(&pass->flattener, pass->change.other))
        return flags;
    return flags & FLAG(inbounds) && !pass->changes_allocations ? flags : 0;
}

static void flatten_function(FlattenPass *pass, Global *function) {
    Module *module = pass->flattener.module;
    builder_start(&pass->builder, module, function);
    FOR_EACH_INST(value, module, function->body) {
        Inst *inst = inst_of(module, value);
        if (inst->opcode != OP_getelementptr)
            continue;
        gep_read(&pass->flattener, inst);
        inst->flags = flags_that_hold(pass, inst->flags);
        flatten_instruction(&pass->flattener, &pass->builder, value);
    }
    builder_finish(&pass->builder);
}

static Value flatten_mapped_constant(void *data, Value original, Value mapped) {
    (void)original;
    FlattenPass *pass = data;
    Module *module = pass->flattener.module;
    const Constant *found = as_constant(module, mapped, CONSTANT_EXPRESSION);
    // An old-style inrange marks an index, and one offset has no way to say the same.
    if (!found || found->opcode != OP_getelementptr || found->inrange_operand)
        return mapped;
    Constant gep = *found;
    Inst inst = expression_as_inst(module, &gep);
    gep_read(&pass->flattener, &inst);
    gep.flags = flags_that_hold(pass, gep.flags);
    if (gep.inrange && type_of(module, gep.source_type)->is_sized && !layouts_agree(&pass->change, gep.source_type))
        gep.inrange = 0;
    Value flat = flatten_constant(&pass->flattener, &gep);
    return flat ? flat : mapped;
}

static void adopt_layout(FlattenPass *pass) {
    Module *module = pass->flattener.module;
    DataLayout *layout = pass->flattener.layout;
    if (layout->program_address_space != module->layout->program_address_space)
        module_fail(module, NO_PLACE, "the layout given to flatten-gep puts functions in another address space");
    pass->change = (LayoutComparison){.one = layout, .other = module_known_layout(module)};
    FOR_EACH_GLOBAL(value, module) {
        if (pass->change.other)
            prepare_for_other_layout(pass, global_of(module, value));
    }
    module_set_layout(module, layout);
}

void run_flatten_gep(const PassRun *run) {
    Module *module = run->module;
    const PassOption *option = pass_option(run, "layout");
    DataLayout *layout = option ? layout_named(module, option->value) : module_require_layout(module, "flatten-gep");
    FlattenPass pass = {.flattener = flattener_create(layout)};
    if (option)
        adopt_layout(&pass);
    if (has_constant_gep(module))
        module_map_constants(module, flatten_mapped_constant, &pass);
    FOR_EACH_GLOBAL(value, module) {
        if (global_of(module, value)->body)
            flatten_function(&pass, global_of(module, value));
    }
    builder_free(&pass.builder);
}
