// rebuild FILE: replaces each instruction by one that is built from its parts, and prints the module, which should
// then mean what it did. The few that have no builder are cloned.
#include "walk.h"

static irtx_module *m;

static irtx_value build_call_like(irtx_value old, const irtx_value *operands, size_t count) {
    irtx_type type = irtx_get_called_function_type(m, old);
    irtx_value callee = operands[count - 1], call = 0;
    size_t next = irtx_get_num_arg_operands(m, old);
    if (irtx_get_instruction_opcode(m, old) == IRTX_CALL) {
        call = irtx_build_call(m, type, callee, operands, next, NULL);
        irtx_set_tail_call_kind(m, call, irtx_get_tail_call_kind(m, old));
    } else {
        call = irtx_build_invoke(m, type, callee, operands, next, irtx_get_successor(m, old, 0),
                                 irtx_get_unwind_dest(m, old), NULL);
    }
    irtx_set_call_conv(m, call, irtx_get_call_conv(m, old));
    for (int index = IRTX_FUNCTION_INDEX; index <= (int)next; index++)
        for (size_t i = 0; i < irtx_get_attribute_count(m, old, index); i++)
            irtx_add_attribute(m, call, index, irtx_get_attribute(m, old, index, i));
    for (size_t i = 0; i < irtx_get_num_operand_bundles(m, old); i++) {
        size_t size = irtx_get_num_operand_bundle_args(m, old, i);
        irtx_add_operand_bundle(m, call, irtx_get_operand_bundle_tag(m, old, i, NULL), operands + next, size);
        next += size;
    }
    return call;
}

// 0 if there is no builder for it.
static irtx_value build_like(irtx_value old, const irtx_value *operands, size_t count) {
    irtx_opcode opcode = irtx_get_instruction_opcode(m, old);
    irtx_type type = irtx_type_of(m, old);
    irtx_value first = operands[0], second = operands[1], third = operands[2], built = 0;
    switch (opcode) {
    case IRTX_RET:
        return count ? irtx_build_ret(m, first) : irtx_build_ret_void(m);
    case IRTX_BR:
        return irtx_get_condition(m, old) ? irtx_build_cond_br(m, first, second, third) : irtx_build_br(m, first);
    case IRTX_SWITCH:
        built = irtx_build_switch(m, first, second, NULL, NULL, 0);
        for (size_t i = 2; i < count; i += 2)
            irtx_add_case(m, built, operands[i], operands[i + 1]);
        return built;
    case IRTX_INDIRECTBR:
        return irtx_build_indirect_br(m, first, operands + 1, count - 1);
    case IRTX_RESUME:
        return irtx_build_resume(m, first);
    case IRTX_UNREACHABLE:
        return irtx_build_unreachable(m);
    case IRTX_ICMP:
        return irtx_build_icmp(m, irtx_get_predicate(m, old), first, second, NULL);
    case IRTX_FCMP:
        return irtx_build_fcmp(m, irtx_get_predicate(m, old), first, second, NULL);
    case IRTX_FNEG:
        return irtx_build_fneg(m, first, NULL);
    case IRTX_FREEZE:
        return irtx_build_freeze(m, first, NULL);
    case IRTX_SELECT:
        return irtx_build_select(m, first, second, third, NULL);
    case IRTX_EXTRACTELEMENT:
        return irtx_build_extract_element(m, first, second, NULL);
    case IRTX_INSERTELEMENT:
        return irtx_build_insert_element(m, first, second, third, NULL);
    case IRTX_SHUFFLEVECTOR:
        return irtx_build_shuffle_vector(m, first, second, third, NULL);
    case IRTX_EXTRACTVALUE:
    case IRTX_INSERTVALUE:
        if (irtx_get_num_indices(m, old) > 1)
            return 0;
        return count == 1 ? irtx_build_extract_value(m, first, irtx_get_index(m, old, 0), NULL)
                          : irtx_build_insert_value(m, first, second, irtx_get_index(m, old, 0), NULL);
    case IRTX_ALLOCA:
        if (irtx_get_pointer_address_space(m, type))
            return 0;
        type = irtx_get_allocated_type(m, old);
        return count ? irtx_build_array_alloca(m, type, first, NULL) : irtx_build_alloca(m, type, NULL);
    case IRTX_LOAD:
        return irtx_build_load(m, type, first, NULL);
    case IRTX_STORE:
        return irtx_build_store(m, first, second);
    case IRTX_CMPXCHG:
        return irtx_build_atomic_cmpxchg(m, first, second, third, irtx_get_ordering(m, old),
                                         irtx_get_cmpxchg_failure_ordering(m, old), NULL);
    case IRTX_ATOMICRMW:
        return irtx_build_atomic_rmw(m, irtx_get_atomic_rmw_bin_op(m, old), first, second, irtx_get_ordering(m, old),
                                     NULL);
    case IRTX_FENCE:
        return irtx_build_fence(m, irtx_get_ordering(m, old));
    case IRTX_GETELEMENTPTR:
        return irtx_build_gep(m, irtx_get_gep_source_element_type(m, old), first, operands + 1, count - 1, NULL);
    case IRTX_PHI:
        built = irtx_build_phi(m, type, NULL);
        for (size_t i = 0; i < count; i++)
            irtx_add_incoming(m, built, operands[i], irtx_get_incoming_block(m, old, i));
        return built;
    case IRTX_CALL:
    case IRTX_INVOKE:
        return build_call_like(old, operands, count);
    case IRTX_VA_ARG:
        return irtx_build_va_arg(m, first, type, NULL);
    case IRTX_LANDINGPAD:
        return irtx_build_landing_pad(m, type, operands, count, irtx_is_cleanup(m, old), NULL);
    default:
        if (opcode >= IRTX_ADD && opcode <= IRTX_FREM)
            return irtx_build_bin_op(m, opcode, first, second, NULL);
        if (opcode >= IRTX_TRUNC && opcode <= IRTX_ADDRSPACECAST && type.id != irtx_type_of(m, first).id)
            return irtx_build_cast(m, opcode, first, type, NULL);
        return 0;
    }
}

static void copy_properties(irtx_value old, irtx_value built) {
    char flags[256];
    snprintf(flags, sizeof flags, "%s", irtx_get_flags(m, old));
    for (char *flag = strtok(flags, " "); flag; flag = strtok(NULL, " "))
        if (strcmp(flag, "atomic") != 0)
            irtx_set_flag(m, built, flag, 1);
    if (irtx_get_alignment(m, old))
        irtx_set_alignment(m, built, irtx_get_alignment(m, old));
    if (irtx_get_ordering(m, old)) {
        irtx_set_ordering(m, built, irtx_get_ordering(m, old));
        irtx_set_sync_scope(m, built, irtx_get_sync_scope(m, old));
    }
    for (size_t i = 0; i < irtx_get_num_attachments(m, old); i++)
        irtx_set_metadata(m, built, irtx_get_attachment_kind(m, old, i), irtx_get_attachment(m, old, i));
}

static irtx_value rebuild(irtx_value old) {
    size_t count = irtx_get_num_operands(m, old);
    irtx_value *operands = calloc(count + 3, sizeof *operands);
    CHECK(operands);
    for (size_t i = 0; i < count; i++)
        operands[i] = irtx_get_operand(m, old, i);
    irtx_position_before(m, old);
    irtx_value built = build_like(old, operands, count);
    free(operands);
    require_no_error(m);
    if (built)
        copy_properties(old, built);
    else
        built = irtx_build_clone(m, old, NULL);
    if (irtx_get_type_kind(m, irtx_type_of(m, old)) != IRTX_VOID_TYPE)
        irtx_replace_all_uses_with(m, old, built);
    const char *name = irtx_get_value_name(m, old);
    irtx_instruction_erase_from_parent(m, old);
    irtx_set_value_name(m, built, name);
    require_no_error(m);
    return built;
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    m = module_from_file(arguments[1]);
    FOR_EACH_FUNCTION(function, m) {
        FOR_EACH_BLOCK(block, m, function) {
            FOR_EACH_INSTRUCTION(inst, m, block) {
                inst = rebuild(inst);
            }
        }
    }
    write_and_destroy(m);
    return 0;
}
