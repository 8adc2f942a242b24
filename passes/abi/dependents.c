// Looks after what depends on a signature and cannot simply be lowered with it: things with no known fate or that need
// the old signature, intrinsics that make calls, and attributes and metadata that describe another function.
#include "ir/reach.h"
#include "passes/abi/effects.h"
#include "passes/abi/rewriter.h"

typedef enum { SEEN_SET, SEEN_WORD, SEEN_STRING, SEEN_ATTACHMENT, SEEN_BUNDLE, SEEN_INTRINSIC } SeenKind;

static bool is_first_sight(Rewriter *rewriter, uint32_t kind, uint32_t id) {
    bool is_first = !map_get(&rewriter->checked, key_pair(kind, id));
    if (is_first)
        map_set(rewriter->module->context, &rewriter->checked, key_pair(kind, id), true);
    return is_first;
}

// ---- Fates

static const char *describe_dependent(Module *module, SeenKind kind, Symbol name) {
    static const char *const nouns[] = {[SEEN_WORD] = "attribute",
                                        [SEEN_STRING] = "attribute",
                                        [SEEN_ATTACHMENT] = "metadata",
                                        [SEEN_BUNDLE] = "operand bundle"};
    Output text = {.context = module->context};
    put_format(&text, "the %s ", nouns[kind]);
    put_quoted(&text, module, name);
    return output_finish(&text).data;
}

static void check_fate(Rewriter *rewriter, const PlanSite *site, const Plan *plan, SeenKind kind, Symbol name,
                       Fate fate) {
    Module *module = rewriter->module;
    if ((fate & IS_REFUSED) && (fate & plan->changes))
        module_fail(module, site->place, "%s needs this signature as it is, and it would be lowered to '%s'",
                    describe_dependent(module, kind, name), type_string(module, plan->lowered_type));
    if (fate == FATE_UNKNOWN && is_first_sight(rewriter, kind, name))
        module_warn(module, site->place, "this signature changes, and irtx does not know whether %s depends on it",
                    describe_dependent(module, kind, name));
}

static void check_set_fates(Rewriter *rewriter, const PlanSite *site, const Plan *plan, AttributeSet set) {
    // The changes are part of the key, since they decide what is refused.
    if (!set || !is_first_sight(rewriter, SEEN_SET | plan->changes << 8, set))
        return;
    FOR_EACH_ATTRIBUTE(each, rewriter->module, set) {
        check_fate(rewriter, site, plan, each.record->kind == ATTRIBUTE_STRING ? SEEN_STRING : SEEN_WORD,
                   each.record->name, attribute_fate(rewriter->module, each.record));
    }
}

void check_fates(Rewriter *rewriter, const PlanSite *site, Plan *plan) {
    Module *module = rewriter->module;
    check_set_fates(rewriter, site, plan, site->signature->function);
    if (!plan->has_checked_values) {
        plan->has_checked_values = true;
        check_set_fates(rewriter, site, plan, plan->result_attributes);
        for (uint32_t i = 0; i < plan->count; i++)
            check_set_fates(rewriter, site, plan, plan->arguments[i].attributes);
    }
    ListId attachments = site->call ? site->call->attachments : global_of(module, site->function)->attachments;
    for (uint32_t i = 0; attachments && i < attachment_count(module, attachments); i++) {
        Symbol kind = attachment_at(module, attachments, i).kind;
        check_fate(rewriter, site, plan, SEEN_ATTACHMENT, kind, attachment_fate(kind));
    }
    if (!site->call)
        return;
    FOR_EACH_BUNDLE(bundle, module, site->call) {
        check_fate(rewriter, site, plan, SEEN_BUNDLE, bundle.tag, bundle_fate(bundle.tag));
    }
}

// ---- Intrinsics

static unsigned changes_to_function(const Rewriter *rewriter, Value value) {
    const Plan *plan =
        value_is_constant(value) ? function_plan(rewriter, reached_function(rewriter->module, value)) : NULL;
    return plan ? plan->changes : 0;
}

static bool takes_changed_function(const Rewriter *rewriter, const Inst *call) {
    List arguments = call_arguments(rewriter->module, call);
    for (uint32_t i = 0; i < arguments.count; i++)
        if (changes_to_function(rewriter, arguments.items[i]))
            return true;
    return false;
}

// The signature of the call that a statepoint or a patchpoint makes.
static Signature wrapped_signature(Module *module, const Inst *call, WrappedCall wrapped) {
    const Signature *outer = &call_site_of(module, call)->signature;
    Signature inner = {.convention = outer->convention, .function = outer->function};
    TypeId *types = context_allocate(module->context, wrapped.argument_count + 1, sizeof *types);
    AttributeSet *sets = context_allocate(module->context, wrapped.argument_count + 1, sizeof *sets);
    for (uint32_t i = 0; i < wrapped.argument_count; i++) {
        types[i] = value_type(module, call_argument(call, wrapped.first_argument + i));
        sets[i] = signature_parameter(module, outer, wrapped.first_argument + i);
    }
    // A patchpoint returns its target's result. A statepoint returns a token, and states its target's type.
    TypeId result = call->type;
    if (result == TYPE_TOKEN) {
        const Attribute *stated =
            attributes_find(module, signature_parameter(module, outer, wrapped.target), ATTRIBUTE_elementtype);
        TypeId target =
            stated ? stated->type : type_of(module, value_type(module, call_argument(call, wrapped.target)))->element;
        result = target && type_kind(module, target) == TYPE_FUNCTION ? type_of(module, target)->element : TYPE_VOID;
    }
    inner.type = type_function(module, result, types, wrapped.argument_count, false);
    signature_set_parameters(module, &inner, sets, wrapped.argument_count);
    context_free(module->context, types);
    context_free(module->context, sets);
    return inner;
}

static bool changes_wrapped_call(Rewriter *rewriter, Value function, Inst *call) {
    Module *module = rewriter->module;
    const Planner *planner = rewriter->planner;
    WrappedCall wrapped;
    if (!read_wrapped_call(module, call, &wrapped))
        return false;
    Value target = reached_function(module, call_argument(call, wrapped.target));
    if (target)
        return changes_to_function(rewriter, target);
    Signature signature = wrapped_signature(module, call, wrapped);
    Plan *plan = plan_create(module, &signature, NULL, NULL);
    plan->place = call->place;
    plan->variant = planner->select(planner->data, &(PlanSite){function, call, 0, &signature, call->place});
    if (plan->variant)
        planner->decide(planner->data, plan);
    plan_finish(module, plan);
    return plan->changes;
}

void check_intrinsic(Rewriter *rewriter, Value function, Inst *call, const Global *intrinsic) {
    Module *module = rewriter->module;
    Intrinsic id = intrinsic->intrinsic;
    if ((intrinsic_is(id, RETURNS_FOR_CALLER) && (changes_to_function(rewriter, function) & CHANGES_RESULT)) ||
        (intrinsic_is(id, COUNTS_CALLER_ARGUMENTS) && changes_to_function(rewriter, function)) ||
        (intrinsic_is(id, CALLS_FUNCTIONS) && takes_changed_function(rewriter, call)) ||
        (intrinsic_is(id, CALLS_TARGET) && changes_wrapped_call(rewriter, function, call)))
        module_fail(module, call->place, "a signature that '%s' depends on would change, and irtx cannot rewrite it",
                    symbol_string(module, intrinsic->name));
    if (id == INTRINSIC_UNKNOWN && takes_changed_function(rewriter, call) &&
        is_first_sight(rewriter, SEEN_INTRINSIC, intrinsic->name))
        module_warn(module, call->place,
                    "'%s' takes a function whose signature changes, and irtx does not know whether it depends on that",
                    symbol_string(module, intrinsic->name));
}

// ---- References to other functions

// The names in a value stand between commas and parentheses.
static bool names_changed_function(const Rewriter *rewriter, const Attribute *attribute) {
    const Module *module = rewriter->module;
    if (attribute->kind != ATTRIBUTE_STRING || !(attribute_fate(module, attribute) & CHANGES_NAMED_FUNCTION))
        return false;
    Text value = symbol_text(module, attribute->value);
    for (size_t start = 0, end = 0; end <= value.size; end++) {
        if (end < value.size && !strchr(",()", value.data[end]))
            continue;
        if (changes_to_function(rewriter, global_find(module, (Text){value.data + start, end - start})))
            return true;
        start = end + 1;
    }
    return false;
}

static AttributeId drop_if_stale(void *data, AttributeId id) {
    const Rewriter *rewriter = data;
    return names_changed_function(rewriter, attribute_of(rewriter->module, id)) ? 0 : id;
}

// `done` maps each set that was seen to its result, plus 1.
static void drop_stale_attributes(Rewriter *rewriter, Signature *signature, Map *done) {
    if (!map_get(done, signature->function))
        map_set(rewriter->module->context, done, signature->function,
                attributes_map(rewriter->module, signature->function, drop_if_stale, rewriter) + 1);
    signature->function = map_get(done, signature->function) - 1;
}

static void drop_attributes_that_name_functions(Rewriter *rewriter) {
    Module *module = rewriter->module;
    bool has_any = false;
    for (AttributeId id = ATTRIBUTE_STRING; id < module->attributes.count; id++)
        has_any |= names_changed_function(rewriter, attribute_of(module, id));
    if (!has_any)
        return;
    Map done = {0};
    // An intrinsic that the text only calls is not in this walk, and has no attributes.
    FOR_EACH_GLOBAL(global, module) {
        Global *function = as_global(module, global, GLOBAL_FUNCTION);
        if (!function)
            continue;
        drop_stale_attributes(rewriter, &function->signature, &done);
        FOR_EACH_INST(value, module, function->body) {
            if (inst_is(inst_of(module, value), IS_CALL))
                drop_stale_attributes(rewriter, &call_site_of(module, inst_of(module, value))->signature, &done);
        }
    }
    map_free(module->context, &done);
}

// Whether the arguments move in a function that is used as more than a callee.
static bool moves_possible_callback(const Rewriter *rewriter) {
    const Module *module = rewriter->module;
    Reach reach;
    reach_start(&reach, module);
    FOR_EACH_GLOBAL(global, module) {
        reach_add(&reach, global_of(module, global)->initializer);
        FOR_EACH_INST(value, module, global_of(module, global)->body) {
            const Inst *inst = inst_of(module, value);
            List used = inst_is(inst, IS_CALL) ? call_arguments(module, inst) : inst_operands(inst);
            for (uint32_t i = 0; i < used.count; i++)
                reach_add(&reach, used.items[i]);
        }
    }
    bool moves = false;
    for (Value value; !moves && (value = reach_next(&reach));) {
        if (value_tag(value) == VALUE_CONSTANT)
            reach_add_parts(&reach, value);
        moves = changes_to_function(rewriter, value) & MOVES_ARGUMENTS;
    }
    reach_finish(&reach);
    return moves;
}

// Which function a pointer holds may show only after optimisation, so one that could be the callback is enough.
static void drop_callback_metadata(Rewriter *rewriter) {
    Module *module = rewriter->module;
    bool is_stale = false;
    FOR_EACH_GLOBAL(value, module) {
        Global *function = global_of(module, value);
        ListId surviving = surviving_attachments(module, function->attachments, MOVES_CALLBACK);
        if (surviving == function->attachments)
            continue;
        is_stale = is_stale || moves_possible_callback(rewriter);
        if (!is_stale)
            return;
        function->attachments = surviving;
    }
}

void drop_false_references(Rewriter *rewriter) {
    drop_attributes_that_name_functions(rewriter);
    drop_callback_metadata(rewriter);
}
