// Checks the intrinsics for integer, fixed-point and floating-point arithmetic, and for conversions.
#include "ir/verify/intrinsic_calls.h"

static const char rounding_modes[] = "round.dynamic round.tonearest round.downward round.upward round.towardzero "
                                     "round.tonearestaway";
static const char float_predicates[] = "oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une";

static uint64_t lane_bits(const Module *module, TypeId type) {
    return type_primitive_bits(module, type_scalar(module, type));
}

static void require_word_argument(const IntrinsicCall *call, uint32_t index, const char *words) {
    if (!text_is_one_of(node_string_text(call->module, argument_at(call, index)), words))
        call_needs(call, OLDEST_LLVM, false,
                   arena_format(call->module->context, "as argument %u one of these strings: %s", index + 1, words));
}

static void verify_constrained_arguments(const IntrinsicCall *call) {
    uint32_t last = call->arguments.count - 1;
    bool compares = call->intrinsic == INTRINSIC_experimental_constrained_fcmp ||
                    call->intrinsic == INTRINSIC_experimental_constrained_fcmps;
    require_word_argument(call, last, "fpexcept.ignore fpexcept.maytrap fpexcept.strict");
    if (argument_type(call, last - 1)->kind == TYPE_METADATA)
        require_word_argument(call, last - 1, compares ? float_predicates : rounding_modes);
}

// `growth` is the sign of the change in width, or 0 for any.
static void verify_conversion(const IntrinsicCall *call, Version from, int growth) {
    const Module *module = call->module;
    TypeId source = value_type(module, argument_at(call, 0)), target = call->inst->type;
    uint64_t before = lane_bits(module, source), after = lane_bits(module, target);
    call_needs(call, from, have_same_lanes(module, source, target), "as many lanes in its result as in its argument");
    call_needs(call, from, !growth || growth == (after > before) - (after < before),
               growth > 0 ? "a result that is wider than its argument" : "a result that is narrower than its argument");
}

void verify_numeric_intrinsic(const IntrinsicCall *call) {
    const Module *module = call->module;
    uint64_t bits = lane_bits(module, call->inst->type);
    if (intrinsic_is(call->intrinsic, IS_CONSTRAINED))
        verify_constrained_arguments(call);
    switch (call->intrinsic) {
    case INTRINSIC_bswap:
        call_needs(call, 11, bits % 16 == 0, "an even number of bytes");
        break;
    case INTRINSIC_scmp:
    case INTRINSIC_ucmp:
        call_needs(call, 19, bits >= 2, "a result of at least 2 bits");
        verify_conversion(call, 19, 0);
        break;
    case INTRINSIC_smul_fix:
    case INTRINSIC_smul_fix_sat:
    case INTRINSIC_sdiv_fix:
    case INTRINSIC_sdiv_fix_sat:
        call_needs(call, 10, (uint32_t)argument_number(call, 2, 0) < bits, "a scale below the width of its operands");
        break;
    case INTRINSIC_umul_fix:
    case INTRINSIC_umul_fix_sat:
    case INTRINSIC_udiv_fix:
    case INTRINSIC_udiv_fix_sat:
        call_needs(call, 10, (uint32_t)argument_number(call, 2, 0) <= bits, "a scale up to the width of its operands");
        break;
    case INTRINSIC_lrint:
    case INTRINSIC_llrint:
    case INTRINSIC_lround:
    case INTRINSIC_llround:
        require_in(call->verifier, 9,
                   call->intrinsic == INTRINSIC_lrint || call->intrinsic == INTRINSIC_llrint ? 17 : 19,
                   !type_is_vector(module, call->inst->type), "'%s' does not take vectors",
                   value_name(call->verifier, call_callee(call->inst)));
        verify_conversion(call, 9, 0);
        break;
    case INTRINSIC_is_fpclass:
    case INTRINSIC_vp_is_fpclass:
        call_needs(call, 16, (uint64_t)argument_number(call, 1, 0) <= term_table[TERM_all].number, "a mask up to 1023");
        break;
    case INTRINSIC_fptrunc_round:
        require_word_argument(call, 1, rounding_modes + strlen("round.dynamic "));
        break;
    case INTRINSIC_vp_fcmp:
        require_word_argument(call, 2, float_predicates);
        break;
    case INTRINSIC_vp_icmp:
        require_word_argument(call, 2, "eq ne ugt uge ult ule sgt sge slt sle");
        break;
    case INTRINSIC_experimental_constrained_fptrunc:
    case INTRINSIC_vp_fptrunc:
    case INTRINSIC_vp_trunc:
        verify_conversion(call, 9, -1);
        break;
    case INTRINSIC_experimental_constrained_fpext:
    case INTRINSIC_vp_fpext:
    case INTRINSIC_vp_sext:
    case INTRINSIC_vp_zext:
        verify_conversion(call, 9, 1);
        break;
    case INTRINSIC_experimental_constrained_fptosi:
    case INTRINSIC_experimental_constrained_fptoui:
    case INTRINSIC_experimental_constrained_sitofp:
    case INTRINSIC_experimental_constrained_uitofp:
    case INTRINSIC_vp_fptosi:
    case INTRINSIC_vp_fptoui:
    case INTRINSIC_vp_inttoptr:
    case INTRINSIC_vp_llrint:
    case INTRINSIC_vp_lrint:
    case INTRINSIC_vp_ptrtoint:
    case INTRINSIC_vp_sitofp:
    case INTRINSIC_vp_uitofp:
        verify_conversion(call, 10, 0);
        break;
    default:
        break;
    }
}
