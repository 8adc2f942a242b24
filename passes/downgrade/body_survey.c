// Walks the bodies once, and lists the few instructions that the first steps of the pass must look at.
#include "passes/downgrade/body_survey.h"

typedef struct {
    Value label, terminator;
    uint32_t next_successor;
    bool is_entered, is_on_path;
} SurveyedBlock;

typedef struct {
    const Module *module;
    BodySurvey *survey;
    VECTOR(SurveyedBlock) blocks; // of this function
    IdVector positions;           // in `blocks`, by a label's distance from the function's lowest
    IdVector path;                // of positions
} BodySurveyor;

static void note_layout_use(BodySurveyor *surveyor, TypeId type, uint32_t use) {
    IdVector *uses = &surveyor->survey->layout_uses;
    side_set(surveyor->module->context, uses, type, side_get(uses, type) | use);
}

static void note_call(BodySurveyor *surveyor, Value value, const Inst *call) {
    const Module *module = surveyor->module;
    BodySurvey *survey = surveyor->survey;
    if (as_constant(module, call_callee(call), CONSTANT_ASM))
        return;
    Value target = strip_bitcasts(module, call_callee(call));
    const Global *callee = as_global(module, target, GLOBAL_FUNCTION);
    if (survey->wants_cycles && (!callee || callee->body))
        vector_push(module->context, &survey->calls, (SurveyedCall){value, callee ? target : 0});
    // A direct call with fixed arguments is covered by the check of its callee.
    if (!callee || (!callee->intrinsic && type_of(module, call_site_of(module, call)->signature.type)->is_variadic))
        vector_push(module->context, &survey->checked, value);
}

// Whether it yields a half, or yields or converts an integer of more than 128 bits.
static bool has_rare_scalar(const Module *module, const Inst *inst) {
    bool converts_integer = inst->opcode == OP_uitofp || inst->opcode == OP_sitofp;
    TypeId scalar = type_scalar(module, converts_integer ? value_type(module, cast_source(inst)) : inst->type);
    return type_scalar(module, inst->type) == TYPE_HALF ||
           (type_is_integer(module, scalar) && type_of(module, scalar)->count > 128);
}

static void note_instruction(BodySurveyor *surveyor, Value value, const Inst *inst) {
    const Module *module = surveyor->module;
    switch (inst->opcode) {
    case OP_load:
    case OP_store:
    case OP_alloca:
        if (!inst->alignment)
            note_layout_use(surveyor, inst->opcode == OP_alloca ? inst->allocated_type : access_type(module, inst),
                            ALIGNS_BY_TYPE);
        break;
    case OP_getelementptr:
        if (inst->operand_count == 2)
            note_layout_use(surveyor, inst->source_type, STEPS_BY_TYPE);
        break;
    default:
        if (inst_is(inst, IS_CALL))
            note_call(surveyor, value, inst);
        else if (has_rare_scalar(module, inst))
            vector_push(module->context, &surveyor->survey->checked, value);
    }
}

// Gives the next label, or 0.
static Value survey_block(BodySurveyor *surveyor, Value label) {
    const Module *module = surveyor->module;
    Value last = label, next = inst_in_walk(module, label)->next;
    for (const Inst *inst; next && (inst = inst_in_walk(module, next))->opcode != OP_block; next = inst->next) {
        note_instruction(surveyor, next, inst);
        last = next;
    }
    vector_push(module->context, &surveyor->blocks, (SurveyedBlock){.label = label, .terminator = last});
    return next;
}

// Gives the index of the lowest label. What `positions` holds between the labels is never read.
static uint32_t index_surveyed_blocks(BodySurveyor *surveyor) {
    const SurveyedBlock *blocks = surveyor->blocks.items;
    uint32_t lowest = UINT32_MAX;
    for (uint32_t i = 0; i < surveyor->blocks.count; i++)
        if (value_index(blocks[i].label) < lowest)
            lowest = value_index(blocks[i].label);
    for (uint32_t i = 0; i < surveyor->blocks.count; i++)
        side_set(surveyor->module->context, &surveyor->positions, value_index(blocks[i].label) - lowest, i);
    return lowest;
}

static void enter_surveyed_block(BodySurveyor *surveyor, uint32_t position) {
    surveyor->blocks.items[position].is_entered = surveyor->blocks.items[position].is_on_path = true;
    vector_push(surveyor->module->context, &surveyor->path, position);
}

// Each cycle has an edge that a depth-first search finds to lead back into its own path.
static void note_loops(BodySurveyor *surveyor) {
    const Module *module = surveyor->module;
    SurveyedBlock *blocks = surveyor->blocks.items;
    uint32_t lowest = index_surveyed_blocks(surveyor);
    enter_surveyed_block(surveyor, 0);
    while (surveyor->path.count) {
        SurveyedBlock *block = &blocks[surveyor->path.items[surveyor->path.count - 1]];
        List successors = inst_successors(module, inst_of(module, block->terminator));
        if (block->next_successor == successors.count) {
            block->is_on_path = false;
            surveyor->path.count--;
            continue;
        }
        uint32_t next = side_get(&surveyor->positions, value_index(successors.items[block->next_successor++]) - lowest);
        if (blocks[next].is_on_path)
            vector_push(module->context, &surveyor->survey->loops, block->terminator);
        else if (!blocks[next].is_entered)
            enter_surveyed_block(surveyor, next);
    }
}

static void start_surveyed_function(BodySurveyor *surveyor, Value function) {
    BodySurvey *survey = surveyor->survey;
    vector_push(surveyor->module->context, &survey->functions,
                (SurveyedFunction){function, survey->checked.count, survey->loops.count, survey->calls.count});
    surveyor->blocks.count = 0;
}

void survey_bodies(BodySurvey *survey, const Module *module) {
    free_body_survey(survey, module->context);
    BodySurveyor surveyor = {.module = module, .survey = survey};
    FOR_EACH_GLOBAL(function, module) {
        Value label = global_of(module, function)->body;
        if (!label)
            continue;
        start_surveyed_function(&surveyor, function);
        while (label)
            label = survey_block(&surveyor, label);
        if (survey->wants_cycles)
            note_loops(&surveyor);
    }
    start_surveyed_function(&surveyor, 0);
    vector_free(module->context, &surveyor.blocks);
    vector_free(module->context, &surveyor.positions);
    vector_free(module->context, &surveyor.path);
}

void free_body_survey(BodySurvey *survey, Context *context) {
    vector_free(context, &survey->functions);
    vector_free(context, &survey->layout_uses);
    vector_free(context, &survey->checked);
    vector_free(context, &survey->loops);
    vector_free(context, &survey->calls);
}
