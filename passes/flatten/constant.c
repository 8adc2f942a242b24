// Flattens a getelementptr constant expression.
//
// An index that is no number, such as a ptrtoint, cannot be multiplied: LLVM has removed the constant mul, shl and
// sext. It gets a getelementptr of its own over [N x i8], which means the same under every layout.
#include "passes/flatten/flatten.h"

// One getelementptr in steps of `stride` bytes, with the flags and the inrange of `model`.
static Value constant_byte_gep(const Flattener *flattener, Constant model, Value base, Value index, uint64_t stride) {
    Module *module = flattener->module;
    model.source_type = stride == 1 ? TYPE_I8 : type_array(module, TYPE_I8, stride);
    model.inrange_operand = 0;
    TypeId pointer = type_pointer(module, model.source_type, flattener->address_space);
    TypeId base_type = type_with_lanes_of(module, pointer, value_type(module, base));
    if (!has_opaque_pointers(module))
        base = constant_cast(module, OP_bitcast, base, base_type);
    model.type = base_type == pointer ? type_with_lanes_of(module, pointer, value_type(module, index)) : base_type;
    model.operands = constant_operand_list(module, (Value[]){base, index}, 2);
    return constant_intern(module, &model);
}

Value flatten_constant(Flattener *flattener, const Constant *gep) {
    Module *module = flattener->module;
    Inst expression = expression_as_inst(module, gep);
    Value start = gep_base(&expression), base = start;
    Constant last = *gep, earlier = *gep;
    // The getelementptrs of the chain keep the order of the indices, so inbounds holds for each. nusw may not.
    earlier.flags &= ~FLAG(nusw);
    earlier.inrange = 0;
    FoldedOffset folded = {0};
    for (uint32_t i = 0; i < flattener->steps.count; i++) {
        const GepStep *step = &flattener->steps.items[i];
        if (fold_step(flattener, &folded, step))
            continue;
        if (step->is_scalable)
            return 0;
        Value index = step->index ? step->index : constant_integer(module, flattener->index_type, 1);
        if (!folded_is_zero(&folded))
            base = constant_byte_gep(flattener, earlier, base, folded_value(flattener, &folded), 1);
        folded = (FoldedOffset){0};
        if (flattener->steps.count == 1 && gep->source_type == TYPE_I8)
            return constant_byte_gep(flattener, last, base, index, 1);
        base = constant_byte_gep(flattener, earlier, base, index, step->bytes);
        last.flags = earlier.flags;
    }
    bool lacks_lanes = type_is_vector(module, gep->type) && !type_is_vector(module, value_type(module, base));
    bool is_chain = base != start;
    if (!is_chain || !folded_is_zero(&folded) || lacks_lanes || last.inrange) {
        Value offset = folded_value(flattener, &folded);
        if (lacks_lanes && !folded.lanes && !can_spell_splat(module, gep->type, folded.bytes))
            module_fail(module, gep->place, "cannot flatten a constant of type '%s': the limit is %d lanes",
                        type_string(module, gep->type), MOST_SPELLED_LANES);
        if (lacks_lanes && !folded.lanes)
            offset =
                constant_integer(module, type_with_lanes_of(module, flattener->index_type, gep->type), folded.bytes);
        base = constant_byte_gep(flattener, last, base, offset, 1);
    }
    return has_opaque_pointers(module) ? base : constant_cast(module, OP_bitcast, base, gep->type);
}

bool has_constant_gep(const Module *module) {
    for (uint32_t index = 1; index < module->constants.count; index++) {
        const Constant *constant = pool_at(&module->constants, index);
        if (constant->kind == CONSTANT_EXPRESSION && constant->opcode == OP_getelementptr)
            return true;
    }
    return false;
}
