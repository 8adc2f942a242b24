// Keeps the offsets and alignments of loads and stores.
#include "passes/relayout/relayout.h"

// One load or store that is being taken apart.
typedef struct {
    Relayout *relayout;
    Builder *builder;
    const Inst *whole;
    Value base;
} SplitAccess;

static bool needs_splitting(Relayout *relayout, TypeId type) {
    return type_is_aggregate(relayout->module, type) && !keeps_its_layout(relayout, type);
}

// Each insertvalue and extractvalue spells out its aggregate's type, so a long spelling costs more.
static void charge_for_part(const SplitAccess *split, TypeId aggregate) {
    Relayout *relayout = split->relayout;
    const Type *record = type_of(relayout->module, aggregate);
    uint64_t cost = 1 + record->weight / 16;
    if (cost > relayout->split_budget || record->depth > MAX_NESTING || record->has_scalable)
        module_fail(relayout->module, split->whole->place,
                    "cannot %s: this %s of '%s' is too large to take apart; copy it with llvm.memcpy", relayout->action,
                    opcode_table[split->whole->opcode].name, type_string(relayout->module, aggregate));
    relayout->split_budget -= cost;
}

static uint64_t part_alignment(const SplitAccess *split, uint64_t offset) {
    return alignment_at(alignment_bytes(split->whole->alignment), offset);
}

static Value load_parts(const SplitAccess *split, TypeId type, uint64_t offset) {
    Builder *builder = split->builder;
    Module *module = builder->module;
    if (!needs_splitting(split->relayout, type)) {
        Value load =
            build_load(builder, type, build_offset(builder, split->base, offset), part_alignment(split, offset));
        inst_of(module, load)->flags = split->whole->flags;
        return load;
    }
    Value aggregate = constant_simple(module, CONSTANT_UNDEF, type);
    for (uint32_t i = 0; i < type_element_count(module, type); i++) {
        charge_for_part(split, type);
        Value part = load_parts(split, type_element(module, type, i),
                                offset + layout_element_offset(split->relayout->old_layout, type, i));
        aggregate = build_insert(builder, aggregate, part, &i, 1);
    }
    return aggregate;
}

// A constant is taken apart here, since each extractvalue would print the whole of it again.
static Value extract_part(Builder *builder, Value aggregate, uint32_t index) {
    Module *module = builder->module;
    const Constant *constant = value_tag(aggregate) == VALUE_CONSTANT ? constant_of(module, aggregate) : NULL;
    if (!constant || constant->kind == CONSTANT_EXPRESSION)
        return build_extract(builder, aggregate, &index, 1);
    if (constant->kind == CONSTANT_AGGREGATE)
        return constant_operands(module, aggregate).items[index];
    return constant_simple(module, (ConstantKind)constant->kind, type_element(module, constant->type, index));
}

static void store_parts(const SplitAccess *split, Value value, uint64_t offset) {
    Builder *builder = split->builder;
    Module *module = builder->module;
    TypeId type = value_type(module, value);
    if (!needs_splitting(split->relayout, type)) {
        Value store =
            build_store(builder, value, build_offset(builder, split->base, offset), part_alignment(split, offset));
        inst_of(module, store)->flags = split->whole->flags;
        return;
    }
    for (uint32_t i = 0; i < type_element_count(module, type); i++) {
        charge_for_part(split, type);
        store_parts(split, extract_part(builder, value, i),
                    offset + layout_element_offset(split->relayout->old_layout, type, i));
    }
}

void relayout_access(Relayout *relayout, Builder *builder, Value access) {
    Module *module = relayout->module;
    Inst *record = inst_of(module, access);
    bool is_load = record->opcode == OP_load;
    TypeId type = access_type(module, record);
    if (!record->alignment)
        record->alignment = alignment_of(layout_alignment(relayout->old_layout, type));
    if (!type_is_aggregate(module, type))
        return;
    i128_check(&relayout->flattener.i128, type, record->place);
    if (!needs_splitting(relayout, type))
        return;
    builder_move_before(builder, access);
    SplitAccess split = {relayout, builder, record, build_pointer_cast(builder, access_pointer(record), TYPE_I8)};
    if (is_load) {
        Value loaded = load_parts(&split, type, 0);
        if (value_tag(loaded) == VALUE_LOCAL)
            inst_of(module, loaded)->name = record->name;
        builder_replace(builder, access, loaded);
    } else {
        store_parts(&split, access_value(record), 0);
    }
    builder_remove(builder, access);
}

void relayout_intrinsic_access(Relayout *relayout, Inst *call) {
    Module *module = relayout->module;
    Intrinsic intrinsic = called_intrinsic(module, call);
    CallSite *site = call_site_of(module, call);
    if (!intrinsic_is(intrinsic, ALIGNS_AS_VECTOR | ALIGNS_AS_LANE) || site->argument_count < 2)
        return;
    bool is_store = call->type == TYPE_VOID;
    uint32_t pointer = is_store ? 1 : 0;
    TypeId type = is_store ? value_type(module, call_argument(call, 0)) : call->type;
    AttributeSet set = signature_parameter(module, &site->signature, pointer);
    if (!type_is_vector(module, type) || attributes_find(module, set, ATTRIBUTE_align))
        return;
    if (intrinsic_is(intrinsic, ALIGNS_AS_LANE))
        type = type_scalar(module, type);
    AttributeId align = attribute_with_number(module, ATTRIBUTE_align, layout_alignment(relayout->old_layout, type));
    signature_set_parameter(module, &site->signature, pointer, attributes_add(module, set, align));
}
