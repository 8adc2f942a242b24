// Checks landing pads, funclets and the edges that unwind to them (LLVM's "Exception Handling").
#include "ir/verify/verifier.h"

static const Inst *first_of_block(const Verifier *verifier, Value block) {
    return inst_of(verifier->module, block_first_non_phi(verifier->module, block));
}

static void verify_pad_place(Verifier *verifier, const Inst *pad) {
    const Module *module = verifier->module;
    const FlowGraph *graph = &verifier->graph;
    const FlowBlock *block = &graph->blocks.items[verifier->block];
    require(verifier, verifier->function->personality, "a function with '%s' needs a 'personality'", opcode_name(pad));
    require(verifier, verifier->block, "'%s' cannot stand in the entry block", opcode_name(pad));
    require(verifier, first_of_block(verifier, block->label) == pad,
            "'%s' must be the first instruction of its block after the phis", opcode_name(pad));
    for (uint32_t edge = block->last_edge; edge; edge = graph->edges.items[edge].next) {
        const FlowBlock *from = &graph->blocks.items[graph->edges.items[edge].from];
        const Inst *terminator = inst_of(module, from->terminator);
        bool unwinds_here = inst_unwind_block(terminator) == block->label &&
                            (terminator->opcode != OP_invoke || invoke_normal_block(terminator) != block->label);
        bool is_right = pad->opcode == OP_catchpad
                            ? from->terminator == funclet_pad(pad) && !unwinds_here
                            : unwinds_here && (pad->opcode != OP_landingpad || terminator->opcode == OP_invoke);
        require(verifier, is_right, "a block with '%s' can be reached only by unwinding, but '%s' goes to it otherwise",
                opcode_name(pad), value_name(verifier, from->label));
    }
}

static void require_landingpad_type(Verifier *verifier, TypeId type) {
    if (!verifier->landingpad_type)
        verifier->landingpad_type = type;
    require(verifier, types_agree(verifier, type, verifier->landingpad_type),
            "each 'landingpad' and 'resume' of a function must have one type, here '%s'",
            type_name(verifier, verifier->landingpad_type));
}

static void verify_landingpad(Verifier *verifier, const Inst *pad) {
    const Module *module = verifier->module;
    require(verifier, pad->operation || pad->operand_count, "'landingpad' needs 'cleanup' or a clause");
    require_landingpad_type(verifier, pad->type);
    for (uint32_t i = 0; i < pad->operand_count; i++) {
        TypeKind kind = type_kind(module, operand_type(module, pad, i));
        require(verifier, value_is_constant(pad->operands[i]) && (kind == TYPE_POINTER || kind == TYPE_ARRAY),
                "'catch' takes a constant pointer, and 'filter' a constant array");
    }
}

static void require_funclet_parent(Verifier *verifier, const Inst *pad) {
    const Module *module = verifier->module;
    Value parent = funclet_pad(pad);
    require(verifier,
            as_inst(module, parent, OP_catchpad) || as_inst(module, parent, OP_cleanuppad) ||
                as_constant(module, parent, CONSTANT_NONE) || as_constant(module, parent, CONSTANT_ZERO),
            "'%s' must be within 'none', a 'catchpad' or a 'cleanuppad'", opcode_name(pad));
}

static void verify_catchswitch(Verifier *verifier, const Inst *inst) {
    require_funclet_parent(verifier, inst);
    for (uint32_t i = 1; i < inst->operand_count - (inst->operation == WORD_unwind); i++)
        require(verifier, first_of_block(verifier, inst->operands[i])->opcode == OP_catchpad,
                "the handler '%s' must start with 'catchpad'", value_name(verifier, inst->operands[i]));
}

static void require_made_by(Verifier *verifier, const Inst *inst, Opcode maker) {
    require(verifier, as_inst(verifier->module, funclet_pad(inst), maker), "'%s' needs the token of a '%s'",
            opcode_name(inst), opcode_table[maker].name);
}

void verify_exception_handling(Verifier *verifier, Value value) {
    const Inst *inst = inst_of(verifier->module, value);
    switch (inst->opcode) {
    case OP_landingpad:
        verify_landingpad(verifier, inst);
        break;
    case OP_catchswitch:
        verify_catchswitch(verifier, inst);
        break;
    case OP_cleanuppad:
        require_funclet_parent(verifier, inst);
        break;
    case OP_catchpad:
        require_made_by(verifier, inst, OP_catchswitch);
        break;
    case OP_catchret:
        require_made_by(verifier, inst, OP_catchpad);
        break;
    case OP_cleanupret:
        require_made_by(verifier, inst, OP_cleanuppad);
        break;
    case OP_resume:
        require(verifier, verifier->function->personality, "a function with 'resume' needs a 'personality'");
        require_landingpad_type(verifier, operand_type(verifier->module, inst, 0));
        break;
    default:
        break;
    }
    verifier->has_funclets |= inst_is(inst, IS_PAD) && inst->opcode != OP_landingpad;
    if (inst_form(inst) == FORM_PAD)
        require_result(verifier, inst, inst->type == TYPE_TOKEN);
    if (inst_is(inst, IS_PAD))
        verify_pad_place(verifier, inst);
    Value unwind = inst_unwind_block(inst);
    require(verifier, !unwind || inst_is(first_of_block(verifier, unwind), IS_PAD),
            "'%s' is unwound to, so it must start with 'landingpad', 'catchswitch' or 'cleanuppad'",
            value_name(verifier, unwind));
}
