// The irtx_build_ calls. Each puts its arguments into a recipe.
#include "api/insertion.h"

#define BUILD(...) build_from_recipe(module, &(Recipe){__VA_ARGS__})

irtx_value irtx_build_ret(irtx_module *module, irtx_value value) {
    return BUILD(OP_ret, .operands = {VALUE_RUN(value)});
}

irtx_value irtx_build_ret_void(irtx_module *module) {
    return BUILD(.opcode = OP_ret);
}

irtx_value irtx_build_br(irtx_module *module, irtx_value block) {
    return BUILD(OP_br, .operands = {VALUE_RUN(block)});
}

irtx_value irtx_build_cond_br(irtx_module *module, irtx_value condition, irtx_value if_true, irtx_value if_false) {
    return BUILD(OP_br, .operands = {VALUE_RUN(condition, if_true, if_false)});
}

irtx_value irtx_build_switch(irtx_module *module, irtx_value value, irtx_value otherwise, const irtx_value *constants,
                             const irtx_value *blocks, size_t count) {
    return BUILD(OP_switch, .operands = {VALUE_RUN(value), {constants, count}, VALUE_RUN(otherwise), {blocks, count}});
}

irtx_value irtx_build_indirect_br(irtx_module *module, irtx_value address, const irtx_value *blocks, size_t count) {
    return BUILD(OP_indirectbr, .operands = {VALUE_RUN(address), {blocks, count}});
}

irtx_value irtx_build_resume(irtx_module *module, irtx_value exception) {
    return BUILD(OP_resume, .operands = {VALUE_RUN(exception)});
}

irtx_value irtx_build_unreachable(irtx_module *module) {
    return BUILD(.opcode = OP_unreachable);
}

static bool opcode_has_form(irtx_module *handle, irtx_opcode opcode, OpcodeForm form, const char *description) {
    bool has_form = opcode_table[opcode_behind(opcode)].form == form;
    if (handle && !has_form)
        refuse_request(handle, "this opcode is not that of %s", description);
    return has_form;
}

irtx_value irtx_build_bin_op(irtx_module *module, irtx_opcode opcode, irtx_value left, irtx_value right,
                             const char *name) {
    if (!opcode_has_form(module, opcode, FORM_BINARY, "a binary operation"))
        return 0;
    return BUILD(opcode_behind(opcode), {VALUE_RUN(left, right)}, .name = name);
}

irtx_value irtx_build_cast(irtx_module *module, irtx_opcode opcode, irtx_value value, irtx_type type,
                           const char *name) {
    if (!opcode_has_form(module, opcode, FORM_CAST, "a cast"))
        return 0;
    return BUILD(opcode_behind(opcode), {VALUE_RUN(value)}, type, .name = name);
}

#define BINARY_BUILDER(suffix, opcode)                                                                                 \
    irtx_value irtx_build_##suffix(irtx_module *module, irtx_value left, irtx_value right, const char *name) {         \
        return BUILD(OP_##opcode, {VALUE_RUN(left, right)}, .name = name);                                             \
    }

#define CAST_BUILDER(suffix, opcode)                                                                                   \
    irtx_value irtx_build_##suffix(irtx_module *module, irtx_value value, irtx_type type, const char *name) {          \
        return BUILD(OP_##opcode, {VALUE_RUN(value)}, type, .name = name);                                             \
    }

BINARY_BUILDER(add, add)
BINARY_BUILDER(sub, sub)
BINARY_BUILDER(mul, mul)
BINARY_BUILDER(udiv, udiv)
BINARY_BUILDER(sdiv, sdiv)
BINARY_BUILDER(urem, urem)
BINARY_BUILDER(srem, srem)
BINARY_BUILDER(shl, shl)
BINARY_BUILDER(lshr, lshr)
BINARY_BUILDER(ashr, ashr)
BINARY_BUILDER(and, and)
BINARY_BUILDER(or, or)
BINARY_BUILDER(xor, xor)
BINARY_BUILDER(fadd, fadd)
BINARY_BUILDER(fsub, fsub)
BINARY_BUILDER(fmul, fmul)
BINARY_BUILDER(fdiv, fdiv)
BINARY_BUILDER(frem, frem)
CAST_BUILDER(trunc, trunc)
CAST_BUILDER(zext, zext)
CAST_BUILDER(sext, sext)
CAST_BUILDER(fp_trunc, fptrunc)
CAST_BUILDER(fp_ext, fpext)
CAST_BUILDER(fp_to_ui, fptoui)
CAST_BUILDER(fp_to_si, fptosi)
CAST_BUILDER(ui_to_fp, uitofp)
CAST_BUILDER(si_to_fp, sitofp)
CAST_BUILDER(ptr_to_int, ptrtoint)
CAST_BUILDER(int_to_ptr, inttoptr)
CAST_BUILDER(bit_cast, bitcast)
CAST_BUILDER(addr_space_cast, addrspacecast)

// A number in the type of `model`; 0 after an error.
static irtx_value number_like(irtx_module *module, irtx_value model, int64_t number) {
    irtx_type type = irtx_type_of(module, model);
    return type.id ? irtx_const_int(module, type, (uint64_t)number, true) : 0;
}

irtx_value irtx_build_neg(irtx_module *module, irtx_value value, const char *name) {
    irtx_value zero = number_like(module, value, 0);
    return zero ? irtx_build_sub(module, zero, value, name) : 0;
}

irtx_value irtx_build_not(irtx_module *module, irtx_value value, const char *name) {
    irtx_value ones = number_like(module, value, -1);
    return ones ? irtx_build_xor(module, value, ones, name) : 0;
}

irtx_value irtx_build_fneg(irtx_module *module, irtx_value value, const char *name) {
    return BUILD(OP_fneg, {VALUE_RUN(value)}, .name = name);
}

irtx_value irtx_build_freeze(irtx_module *module, irtx_value value, const char *name) {
    return BUILD(OP_freeze, {VALUE_RUN(value)}, .name = name);
}

irtx_value irtx_build_icmp(irtx_module *module, const char *predicate, irtx_value left, irtx_value right,
                           const char *name) {
    return BUILD(OP_icmp, {VALUE_RUN(left, right)}, .operation = predicate, .name = name);
}

irtx_value irtx_build_fcmp(irtx_module *module, const char *predicate, irtx_value left, irtx_value right,
                           const char *name) {
    return BUILD(OP_fcmp, {VALUE_RUN(left, right)}, .operation = predicate, .name = name);
}

irtx_value irtx_build_select(irtx_module *module, irtx_value condition, irtx_value if_true, irtx_value if_false,
                             const char *name) {
    return BUILD(OP_select, {VALUE_RUN(condition, if_true, if_false)}, .name = name);
}

irtx_value irtx_build_phi(irtx_module *module, irtx_type type, const char *name) {
    return BUILD(OP_phi, .type = type, .name = name);
}

irtx_value irtx_build_alloca(irtx_module *module, irtx_type type, const char *name) {
    return BUILD(OP_alloca, .type = type, .name = name);
}

irtx_value irtx_build_array_alloca(irtx_module *module, irtx_type type, irtx_value count, const char *name) {
    return BUILD(OP_alloca, {VALUE_RUN(count)}, type, .name = name);
}

irtx_value irtx_build_load(irtx_module *module, irtx_type type, irtx_value pointer, const char *name) {
    return BUILD(OP_load, {VALUE_RUN(pointer)}, type, .name = name);
}

irtx_value irtx_build_store(irtx_module *module, irtx_value value, irtx_value pointer) {
    return BUILD(OP_store, .operands = {VALUE_RUN(value, pointer)});
}

irtx_value irtx_build_gep(irtx_module *module, irtx_type type, irtx_value pointer, const irtx_value *indices,
                          size_t count, const char *name) {
    return BUILD(OP_getelementptr, {VALUE_RUN(pointer), {indices, count}}, type, .name = name);
}

irtx_value irtx_build_in_bounds_gep(irtx_module *module, irtx_type type, irtx_value pointer, const irtx_value *indices,
                                    size_t count, const char *name) {
    return BUILD(OP_getelementptr, {VALUE_RUN(pointer), {indices, count}}, type, name, .flags = FLAG(inbounds));
}

irtx_value irtx_build_struct_gep(irtx_module *module, irtx_type type, irtx_value pointer, uint32_t field,
                                 const char *name) {
    if (!find_type_record(module, type, 1u << TYPE_STRUCT, "a struct type"))
        return 0;
    irtx_type i32 = type_for_caller(module, TYPE_I32);
    irtx_value indices[] = {irtx_const_int(module, i32, 0, false), irtx_const_int(module, i32, field, false)};
    return irtx_build_in_bounds_gep(module, type, pointer, indices, COUNT_OF(indices), name);
}

irtx_value irtx_build_fence(irtx_module *module, const char *ordering) {
    return BUILD(OP_fence, .ordering = ordering);
}

irtx_value irtx_build_atomic_rmw(irtx_module *module, const char *operation, irtx_value pointer, irtx_value value,
                                 const char *ordering, const char *name) {
    return BUILD(OP_atomicrmw, {VALUE_RUN(pointer, value)}, .operation = operation, .ordering = ordering, .name = name);
}

irtx_value irtx_build_atomic_cmpxchg(irtx_module *module, irtx_value pointer, irtx_value expected,
                                     irtx_value replacement, const char *ordering, const char *failure_ordering,
                                     const char *name) {
    return BUILD(OP_cmpxchg, {VALUE_RUN(pointer, expected, replacement)}, .operation = failure_ordering,
                 .ordering = ordering, .name = name);
}

irtx_value irtx_build_extract_value(irtx_module *module, irtx_value aggregate, uint32_t index, const char *name) {
    return BUILD(OP_extractvalue, {VALUE_RUN(aggregate)}, .index = index, .name = name);
}

irtx_value irtx_build_insert_value(irtx_module *module, irtx_value aggregate, irtx_value element, uint32_t index,
                                   const char *name) {
    return BUILD(OP_insertvalue, {VALUE_RUN(aggregate, element)}, .index = index, .name = name);
}

irtx_value irtx_build_extract_element(irtx_module *module, irtx_value vector, irtx_value index, const char *name) {
    return BUILD(OP_extractelement, {VALUE_RUN(vector, index)}, .name = name);
}

irtx_value irtx_build_insert_element(irtx_module *module, irtx_value vector, irtx_value element, irtx_value index,
                                     const char *name) {
    return BUILD(OP_insertelement, {VALUE_RUN(vector, element, index)}, .name = name);
}

irtx_value irtx_build_shuffle_vector(irtx_module *module, irtx_value first, irtx_value second, irtx_value mask,
                                     const char *name) {
    return BUILD(OP_shufflevector, {VALUE_RUN(first, second, mask)}, .name = name);
}

irtx_value irtx_build_call(irtx_module *module, irtx_type function_type, irtx_value callee, const irtx_value *arguments,
                           size_t count, const char *name) {
    return BUILD(OP_call, {VALUE_RUN(callee), {arguments, count}}, function_type, .name = name);
}

irtx_value irtx_build_invoke(irtx_module *module, irtx_type function_type, irtx_value callee,
                             const irtx_value *arguments, size_t count, irtx_value normal, irtx_value unwind,
                             const char *name) {
    return BUILD(OP_invoke, {VALUE_RUN(callee), {arguments, count}, VALUE_RUN(normal, unwind)}, function_type,
                 .name = name);
}

irtx_value irtx_build_landing_pad(irtx_module *module, irtx_type type, const irtx_value *clauses, size_t count,
                                  int is_cleanup, const char *name) {
    return BUILD(OP_landingpad, {{clauses, count}}, type, name, .operation = is_cleanup ? "cleanup" : NULL);
}

irtx_value irtx_build_va_arg(irtx_module *module, irtx_value list, irtx_type type, const char *name) {
    return BUILD(OP_va_arg, {VALUE_RUN(list)}, type, .name = name);
}
