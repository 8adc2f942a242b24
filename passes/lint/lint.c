// The `lint` pass: finds the instructions whose behaviour is undefined whenever they run.
#include "passes/lint/lint.h"

#include "ir/damage.h"
#include "ir/producer.h"
#include "passes/pass.h"

// An address is followed back through this many steps. In dead code the steps may form a cycle.
enum { MOST_ADDRESS_STEPS = 16 };

typedef struct {
    Module *module;
    Value function, block;
    Map live_blocks; // of `surveyed`
    Value surveyed;
    bool is_from_rustc;
} Linter;

// The global, alloca or other value that a pointer is an offset or a cast of.
static Value underlying_object(const Module *module, Value pointer) {
    for (unsigned step = 0; step < MOST_ADDRESS_STEPS; step++) {
        const Constant *expression = as_constant(module, pointer, CONSTANT_EXPRESSION);
        if (!expression && value_tag(pointer) != VALUE_LOCAL)
            break;
        Opcode opcode = expression ? expression->opcode : inst_of(module, pointer)->opcode;
        if (opcode != OP_getelementptr && opcode != OP_bitcast && opcode != OP_addrspacecast)
            break;
        Inst inst = expression ? expression_as_inst(module, expression) : *inst_of(module, pointer);
        pointer = opcode == OP_getelementptr ? gep_base(&inst) : cast_source(&inst);
    }
    return pointer;
}

static bool is_integer_zero(const Module *module, Value value) {
    int64_t integer = 1;
    return constant_as_integer(module, value, &integer) && !integer;
}

// The one successor that a constant condition leaves, or all of them.
static List live_successors(const Module *module, const Inst *terminator) {
    List successors = inst_successors(module, terminator);
    int64_t condition = 0, label = 0;
    if (terminator->opcode == OP_br && br_condition(terminator) &&
        constant_as_integer(module, br_condition(terminator), &condition))
        return (List){successors.items + !condition, 1};
    if (terminator->opcode != OP_switch || !constant_as_integer(module, switch_condition(terminator), &condition))
        return successors;
    List cases = switch_cases(terminator);
    for (uint32_t i = 0; i < cases.count; i++)
        if (constant_as_integer(module, cases.items[i], &label) && label == condition)
            return (List){successors.items + i + 1, 1};
    return (List){successors.items, 1};
}

// Unoptimised code keeps what a constant condition guards, such as a division by the size of an empty type. rustc
// passes such conditions through memory and calls, so there is no telling which of its blocks are dead.
static bool is_in_live_block(Linter *linter) {
    const Module *module = linter->module;
    if (linter->is_from_rustc)
        return false;
    IdVector work = {0};
    if (linter->surveyed != linter->function)
        vector_push(module->context, &work, global_of(module, linter->function)->body);
    linter->surveyed = linter->function;
    while (work.count) {
        Value at = work.items[--work.count];
        if (map_get(&linter->live_blocks, at))
            continue;
        map_set(module->context, &linter->live_blocks, at, true);
        while (!inst_is(inst_of(module, at), IS_TERMINATOR))
            at = inst_of(module, at)->next;
        List successors = live_successors(module, inst_of(module, at));
        for (uint32_t i = 0; i < successors.count; i++)
            vector_push(module->context, &work, successors.items[i]);
    }
    vector_free(module->context, &work);
    return map_get(&linter->live_blocks, linter->block);
}

// The pointer through which an instruction surely writes, or 0.
static Value written_pointer(const Module *module, const Inst *inst) {
    if (inst->opcode != OP_call && inst->opcode != OP_invoke)
        return access_pointer(inst);
    bool writes = intrinsic_is(called_intrinsic(module, inst), IS_MEMCPY | IS_MEMSET) &&
                  call_arguments(module, inst).count > MEMORY_LENGTH &&
                  !is_integer_zero(module, call_argument(inst, MEMORY_LENGTH));
    return writes ? call_argument(inst, MEMORY_DESTINATION) : 0;
}

static bool has_zero_lane(const Module *module, Value value) {
    bool has_zero = is_integer_zero(module, value);
    List lanes = as_constant(module, value, CONSTANT_AGGREGATE) ? constant_operands(module, value) : (List){0};
    for (uint32_t i = 0; i < lanes.count; i++)
        has_zero |= is_integer_zero(module, lanes.items[i]);
    return has_zero;
}

// What makes an instruction undefined: the constant that it writes to, the alloca that it returns, or its divisor of
// zero. 0 if nothing does.
static inline Value find_culprit(const Module *module, const Inst *inst) {
    Value object = 0;
    switch (inst->opcode) {
    case OP_store:
    case OP_cmpxchg:
    case OP_atomicrmw:
    case OP_call:
    case OP_invoke:
        object = underlying_object(module, written_pointer(module, inst));
        return as_global(module, object, GLOBAL_VARIABLE) && global_of(module, object)->is_constant ? object : 0;
    case OP_ret:
        object = underlying_object(module, ret_value(inst));
        return as_inst(module, object, OP_alloca) ? object : 0;
    case OP_udiv:
    case OP_sdiv:
    case OP_urem:
    case OP_srem:
        return has_zero_lane(module, right_operand(inst)) ? right_operand(inst) : 0;
    default:
        return 0;
    }
}

static void warn_of_culprit(const Module *module, const Inst *inst, Value culprit) {
    const char *opcode = opcode_table[inst->opcode].name;
    if (inst->opcode == OP_ret) {
        module_note(module, inst_of(module, culprit)->place, "the alloca is here");
        module_warn(module, inst->place, "this returns the address of the alloca '%s', which the return frees",
                    value_string(module, culprit));
    } else if (inst_form(inst) == FORM_BINARY) {
        module_warn(module, inst->place, "this '%s' divides by zero", opcode);
    } else {
        module_note(module, global_of(module, culprit)->place,
                    "if it is meant to change, write 'global' here, not 'constant'");
        module_warn(module, inst->place, "this '%s' writes to the constant '%s'", opcode,
                    value_string(module, culprit));
    }
}

static void lint_instruction(Linter *linter, const Target *target, Inst *inst) {
    Module *module = linter->module;
    if (inst_is(inst, IS_CALL))
        lint_call(module, target, linter->function, inst);
    Value culprit = find_culprit(module, inst);
    if (culprit && is_in_live_block(linter))
        warn_of_culprit(module, inst, culprit);
}

bool is_plainly_sound(const Module *module, const Global *function) {
    FOR_EACH_INST(value, module, function->body) {
        const Inst *inst = inst_of(module, value);
        if (find_culprit(module, inst) || (inst_is(inst, IS_CALL) && !call_plainly_suits_callee(module, inst)))
            return false;
    }
    return true;
}

void lint_module(Module *module, const bool *is_sound) {
    const Target *target = module_target(module);
    bool is_damaged = module_is_damaged(module);
    const char *compiler = lowering_compiler(module);
    Linter linter = {module, .is_from_rustc = compiler && strcmp(compiler, "rustc") == 0};
    lint_unlowered_signatures(module, target);
    FOR_EACH_GLOBAL(function, module) {
        if (value_damage(module, function) || (is_sound && is_sound[value_index(function)]))
            continue;
        linter.function = function;
        FOR_EACH_INST(value, module, global_of(module, function)->body) {
            Inst *inst = inst_of(module, value);
            if (inst->opcode == OP_block)
                linter.block = value;
            else if (!is_damaged || !inst_damage(module, inst))
                lint_instruction(&linter, target, inst);
        }
    }
    map_free(module->context, &linter.live_blocks);
}

void run_lint(const PassRun *run) {
    lint_module(run->module, NULL);
}
