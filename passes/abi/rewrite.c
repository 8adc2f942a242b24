// Drives the rewriter over a module: plans every function, rewrites the bodies, and last changes the functions'
// own types, so that each call is planned against the callee as the input had it.
#include "passes/abi/rewrite.h"

#include "ir/dialect/dialect.h"
#include "ir/remap.h"
#include "passes/abi/body.h"
#include "passes/abi/effects.h"
#include "passes/abi/rewriter.h"

Value reached_function(const Module *module, Value callee) {
    for (int step = 0; step < MAX_NESTING; step++) {
        callee = strip_bitcasts(module, callee);
        if (as_global(module, callee, GLOBAL_ALIAS))
            callee = global_of(module, callee)->initializer;
        else if (constant_wraps_function(module, callee))
            callee = wrapped_function(module, callee);
        else
            break;
    }
    return as_global(module, callee, GLOBAL_FUNCTION) ? callee : 0;
}

static bool is_retyped(const Rewriter *rewriter, Value function) {
    const Plan *plan = function_plan(rewriter, function);
    return plan && plan->lowered_type != plan->type;
}

static void push_signature_key(Rewriter *rewriter, const Signature *signature) {
    Context *context = rewriter->module->context;
    vector_push(context, &rewriter->key, signature ? signature->type : 0);
    vector_push(context, &rewriter->key, signature ? signature->result : 0);
    vector_push(context, &rewriter->key, signature ? signature->parameters : 0);
}

// Interns all that a plan depends on, so that equal sites get one key.
static ListId plan_key(Rewriter *rewriter, const PlanSite *site, const Signature *callee, uint32_t variant) {
    Module *module = rewriter->module;
    rewriter->key.count = 0;
    vector_push(module->context, &rewriter->key, variant);
    vector_push(module->context, &rewriter->key, site->signature->convention);
    push_signature_key(rewriter, site->signature);
    push_signature_key(rewriter, callee);
    uint32_t count = site->call ? call_site_of(module, site->call)->argument_count : 0;
    for (uint32_t i = type_members(module, site->signature->type).count; i < count; i++)
        vector_push(module->context, &rewriter->key, value_type(module, call_argument(site->call, i)));
    return list_intern(module, rewriter->key.items, rewriter->key.count);
}

// Fails if a call that matched its callee's type would no longer match once both are lowered.
static void check_against_callee(Rewriter *rewriter, const PlanSite *site, const Plan *plan) {
    Module *module = rewriter->module;
    const Global *callee = global_of(module, site->callee);
    Plan *own = function_plan(rewriter, site->callee);
    if (!types_match(module, plan->type, callee->signature.type) || !(plan->is_changed || (own && own->is_changed)))
        return;
    if (!own) {
        // Once the call has another type, LLVM takes only the symbol from a declaration, and not its attributes.
        if (!callee->body && !types_match(module, plan->type, plan->lowered_type))
            return;
        own = plan_create(module, &callee->signature, NULL, NULL);
        plan_finish(module, own);
    }
    if (!plans_agree(module, plan, own))
        module_fail(module, site->place, "this call would be lowered to '%s', but %s to '%s', and they must agree",
                    type_string(module, plan->lowered_type), value_string(module, site->callee),
                    type_string(module, own->lowered_type));
}

static Plan *plan_site(Rewriter *rewriter, const PlanSite *site) {
    Module *module = rewriter->module;
    const Planner *planner = rewriter->planner;
    uint32_t variant = planner->select(planner->data, site);
    if (!variant)
        return NULL;
    const Signature *callee = site->callee ? &global_of(module, site->callee)->signature : NULL;
    ListId key = plan_key(rewriter, site, callee, variant);
    if (!map_get(&rewriter->plan_by_key, key)) {
        Plan *plan = plan_create(module, site->signature, site->call, callee);
        plan->variant = variant;
        plan->place = site->place;
        planner->decide(planner->data, plan);
        plan_finish(module, plan);
        vector_push(module->context, &rewriter->plans, plan);
        map_set(module->context, &rewriter->plan_by_key, key, rewriter->plans.count);
    }
    Plan *plan = rewriter->plans.items[map_get(&rewriter->plan_by_key, key) - 1];
    if (callee && plan->checked_callee != site->callee) {
        check_against_callee(rewriter, site, plan);
        weaken_callee(module, plan, &global_of(module, site->callee)->signature, function_plan(rewriter, site->callee));
    }
    plan->checked_callee = site->callee;
    if (plan->changes)
        check_fates(rewriter, site, plan);
    if (planner->planned)
        planner->planned(planner->data, site, plan);
    return plan;
}

bool describe_call(const Module *module, Value function, Inst *call, PlanSite *site) {
    Value callee = reached_function(module, call_callee(call));
    *site = (PlanSite){function, call, callee, &call_site_of(module, call)->signature, call->place};
    return !(callee && global_is_intrinsic(global_of(module, callee))) && call->opcode != OP_callbr &&
           !as_constant(module, call_callee(call), CONSTANT_ASM);
}

static Plan *plan_call(Rewriter *rewriter, Value function, Inst *call) {
    Module *module = rewriter->module;
    const Planner *planner = rewriter->planner;
    PlanSite site;
    if (!describe_call(module, function, call, &site)) {
        if (site.callee)
            check_intrinsic(rewriter, function, call, global_of(module, site.callee));
        return NULL;
    }
    Plan *plan = plan_site(rewriter, &site);
    const Signature *callee = site.callee ? &global_of(module, site.callee)->signature : site.signature;
    if (planner->check_call &&
        (callee->type != site.signature->type || callee->convention != site.signature->convention)) {
        const Plan *own = function_plan(rewriter, site.callee);
        planner->check_call(planner->data, &site, plan ? plan->lowered_type : site.signature->type,
                            own ? own->lowered_type : callee->type);
    }
    return plan;
}

static void rewrite_va_arg(const Planner *planner, Body *body, Value function, Value inst) {
    VaListShape shape = VA_LIST_UNKNOWN;
    Passing *argument = planner->decide_va_arg(planner->data, function, inst_of(body->module, inst), &shape);
    if (argument)
        expand_va_arg(body, inst, shape, argument);
}

static void rewrite_body(Rewriter *rewriter, Value function) {
    Module *module = rewriter->module;
    Body body = {.module = module,
                 .builder = rewriter->builder,
                 .plan = function_plan(rewriter, function),
                 .block = global_of(module, function)->body};
    AttributeSet attributes = global_of(module, function)->signature.function;
    body.is_coroutine = attributes_find(module, attributes, ATTRIBUTE_presplitcoroutine) ||
                        attributes_find_string(module, attributes, SYMBOL_coroutine_presplit);
    builder_start(&body.builder, module, global_of(module, function));
    Value first = inst_of(module, body.builder.after)->next;
    if (body.plan && body.plan->is_changed)
        rewrite_arguments(&body);
    FOR_EACH_INST(value, module, first) {
        Inst *inst = inst_of(module, value);
        if (inst->opcode == OP_block)
            body.block = value;
        else if (inst_is(inst, IS_CALL))
            rewrite_call(&body, value, plan_call(rewriter, function, inst));
        else if (inst->opcode == OP_ret && body.plan)
            rewrite_return(&body, value);
        else if (inst->opcode == OP_va_arg && rewriter->planner->decide_va_arg)
            rewrite_va_arg(rewriter->planner, &body, function, value);
    }
    builder_finish(&body.builder);
    rewriter->builder = body.builder;
    vector_free(module->context, &body.arguments);
    map_free(module->context, &body.scratch);
}

// With typed pointers, each use of a function keeps the type that it had.
static Value cast_retyped_function(void *data, Value original, Value mapped) {
    const Rewriter *rewriter = data;
    Module *module = rewriter->module;
    if (is_retyped(rewriter, original)) {
        uint32_t space = type_address_space(module, value_type(module, original));
        return constant_cast(module, OP_bitcast, original,
                             type_pointer(module, function_plan(rewriter, original)->type, space));
    }
    if (constant_wraps_function(module, original) && is_retyped(rewriter, wrapped_function(module, original))) {
        Constant shape = *constant_of(module, original);
        shape.type = value_type(module, wrapped_function(module, original));
        return constant_cast(module, OP_bitcast, constant_intern(module, &shape), value_type(module, original));
    }
    if (mapped != original)
        return constant_cast(module, OP_bitcast, strip_bitcasts(module, mapped), value_type(module, original));
    return mapped;
}

// Directives such as `immediate: 1` hold argument indices.
static void renumber_directives(const Rewriter *rewriter, Value function, const Plan *plan) {
    if (!annotations_first(rewriter->annotations, function))
        return;
    uint32_t *positions = context_allocate(rewriter->module->context, plan->count + 1, sizeof *positions);
    for (uint32_t i = 0; i < plan->count; i++) {
        const Passing *passing = &plan->arguments[i];
        if (i == plan->sret_index && plan->result.kind != ABI_DIRECT)
            passing = &plan->result;
        bool stays = passing->kind == ABI_DIRECT || (passing->is_in_memory && passing->kind != ABI_COERCE);
        positions[i] = stays ? passing->position : ARGUMENT_IS_GONE;
    }
    annotations_move_arguments(rewriter->annotations, function, positions, plan->lowered_count);
    context_free(rewriter->module->context, positions);
}

static void retype_functions(Rewriter *rewriter) {
    Module *module = rewriter->module;
    bool needs_casts = false;
    FOR_EACH_GLOBAL(value, module) {
        Plan *plan = function_plan(rewriter, value);
        if (!plan || !plan->is_changed)
            continue;
        Global *function = global_of(module, value);
        plan_apply(module, plan, &function->signature);
        renumber_directives(rewriter, value, plan);
        global_set_value_type(module, function, plan->lowered_type);
        function->attachments = surviving_attachments(module, function->attachments, plan->changes);
        needs_casts |= is_retyped(rewriter, value) && !has_opaque_pointers(module);
    }
    if (needs_casts)
        module_map_constants(module, cast_retyped_function, rewriter);
}

void require_triple(Module *module, const char *pass) {
    if (!symbol_text(module, module->triple).size)
        module_fail(module, NO_PLACE, "'%s' needs a target, and the module has no triple; give -mtriple", pass);
    module_correct_triple(module);
}

// A byval or an sret with no type shows an old LLVM, whose forms the new code must then have.
static void note_untyped_attributes(Module *module) {
    FOR_EACH_GLOBAL(global, module) {
        List sets = list_of(module, global_of(module, global)->signature.parameters);
        for (uint32_t i = 0; i < sets.count; i++) {
            const Attribute *memory = attributes_find_trait(module, sets.items[i], PASSES_POINTEE);
            if (memory && !memory->type) {
                module->dialect.versions.until = module_dialect(module).versions.until;
                return;
            }
        }
    }
}

void rewrite_signatures(Module *module, Annotations *annotations, const Planner *planner) {
    if (!has_opaque_pointers(module))
        note_untyped_attributes(module);
    Rewriter rewriter = {
        .module = module, .planner = planner, .annotations = annotations, .global_count = module->globals.count};
    rewriter.function_plans = context_allocate(module->context, rewriter.global_count, sizeof(Plan *));
    FOR_EACH_GLOBAL(global, module) {
        Global *function = as_global(module, global, GLOBAL_FUNCTION);
        if (function && !global_is_intrinsic(function))
            rewriter.function_plans[value_index(global)] =
                plan_site(&rewriter, &(PlanSite){global, NULL, 0, &function->signature, function->place});
    }
    FOR_EACH_GLOBAL(value, module) {
        if (global_of(module, value)->body)
            rewrite_body(&rewriter, value);
    }
    builder_free(&rewriter.builder);
    drop_false_references(&rewriter);
    retype_functions(&rewriter);
    annotations_commit(rewriter.annotations);
    context_free(module->context, (void *)rewriter.function_plans);
    context_free(module->context, (void *)rewriter.plans.items);
    vector_free(module->context, &rewriter.key);
    map_free(module->context, &rewriter.plan_by_key);
    map_free(module->context, &rewriter.checked);
}
