// The `c-abi` pass: picks the ABI, picks the functions and calls, and marks what it has lowered.
#include "ir/dialect/dialect.h"
#include "ir/producer.h"
#include "passes/abi/explain.h"
#include "passes/abi/marks.h"
#include "passes/abi/mismatch.h"
#include "passes/abi/signs.h"
#include "passes/pass.h"

typedef enum { MARK_ABSENT = 1, MARK_WANTED, MARK_LOWERED } MarkState;

typedef struct {
    Module *module;
    Classifier classifier;
    const Target *target;
    Target under_convention; // what Classifier.target points to
    const PsAbi *psabi;      // the target's own. A foreign convention changes only `classify`.
    bool takes_only_marked;
    Annotations *annotations;
    Map marks; // the MarkState of each set of function attributes
    IdVector taken_functions;
} CAbiPass;

static const Target *require_c_abi_target(Module *module) {
    require_triple(module, "c-abi");
    const Target *target = module_target(module);
    if (psabi_of(target))
        return target;
    const char *reason = target ? "irtx knows only its data layout"
                                : why_no_target(module->context, symbol_text(module, module->triple));
    module_fail(module, NO_PLACE, "'c-abi' does not know the C ABI of '%s'; %s", symbol_string(module, module->triple),
                reason);
}

// What is known without a survey. A data layout that the module states shows the version that brought it in.
static Version oldest_known_llvm(const Module *module, const Target *target) {
    Version oldest = module->dialect.versions.from, with_ptr = form_versions(SYNTAX_opaque_pointer).from;
    if (module->dialect.pointers == POINTERS_OPAQUE && with_ptr > oldest)
        oldest = with_ptr;
    const VersionedLayout *layouts = target_layouts(target);
    for (const VersionedLayout *layout = layouts; layout < layouts + MOST_LAYOUT_VERSIONS; layout++)
        if (layout->text && layout->from > oldest && symbol_is(module, module->data_layout, layout->text))
            oldest = layout->from;
    return oldest;
}

static void check_c_abi_layout(Module *module, const Target *target) {
    const DataLayout *layout = module_require_layout(module, "c-abi");
    if (layout->is_big_endian != target->is_big_endian || layout_pointer_bits(layout, 0) != target->pointer_bits)
        module_fail(module, NO_PLACE, "the data layout's byte order or pointer size is not that of '%s'",
                    symbol_string(module, module->triple));
}

static void refuse_lowering_compilers(Module *module) {
    const char *compiler = lowering_compiler(module);
    if (compiler)
        module_fail(module, lowering_compiler_place(module),
                    "this module comes from %s, which has lowered its signatures already, and lowering them "
                    "twice miscompiles; c-abi<force> goes on regardless",
                    compiler);
}

static MarkState mark_in(CAbiPass *pass, AttributeSet set) {
    Module *module = pass->module;
    if (!map_get(&pass->marks, set)) {
        const Attribute *marker = attributes_find_string(module, set, SYMBOL_irtx_c_abi);
        MarkState state = !marker                                           ? MARK_ABSENT
                          : symbol_is(module, marker->value, C_ABI_LOWERED) ? MARK_LOWERED
                                                                            : MARK_WANTED;
        map_set(module->context, &pass->marks, set, state);
    }
    return (MarkState)map_get(&pass->marks, set);
}

static MarkState mark_of_function(CAbiPass *pass, Value function) {
    MarkState state = mark_in(pass, global_of(pass->module, function)->signature.function);
    bool is_annotated = pass->takes_only_marked && annotations_have(pass->annotations, function, C_ABI_MARKER);
    return state == MARK_ABSENT && is_annotated ? MARK_WANTED : state;
}

static MarkState mark_of_site(CAbiPass *pass, const PlanSite *site) {
    if (!site->call)
        return mark_of_function(pass, site->function);
    MarkState own = mark_in(pass, site->signature->function);
    MarkState callee = site->callee ? mark_of_function(pass, site->callee) : MARK_ABSENT;
    return own > callee ? own : callee;
}

// Why the pass cannot take a signature, or NULL if it can.
static const char *convention_obstacle(const CAbiPass *pass, const Signature *signature) {
    uint32_t convention = signature->convention;
    if (!target_convention_is_c(pass->target, convention))
        return convention_is(convention, IS_OF_C) ? "irtx does not know that convention on this target"
                                                  : "that is no convention of C";
    if (convention_is(convention, CALLEE_POPS) && type_of(pass->module, signature->type)->is_variadic)
        return "in C, a variadic function cannot have that convention";
    return NULL;
}

static void explain_left_alone(const CAbiPass *pass, const PlanSite *site, const char *why) {
    Context *context = pass->module->context;
    if (pass->classifier.explains && !site->call)
        note(context, arena_format(context, "%s: left alone (%s)", value_string(pass->module, site->function), why));
}

static void report_other_convention(const CAbiPass *pass, const PlanSite *site, const char *obstacle) {
    Module *module = pass->module;
    const char *name = symbol_string(module, site->signature->convention_name);
    if (pass->takes_only_marked)
        module_fail(module, site->place, "this is marked for c-abi, but has another calling convention: '%s'", name);
    if (pass->classifier.explains)
        explain_left_alone(pass, site, arena_format(module->context, "it has '%s', and %s", name, obstacle));
    if (convention_is(site->signature->convention, IS_OF_C) && !site->callee)
        module_warn(module, site->place, "c-abi leaves this signature as it is: it has '%s', and %s", name, obstacle);
}

static uint32_t variant_of_site(CAbiPass *pass, const PlanSite *site) {
    return pass->psabi->variant ? pass->psabi->variant(&pass->classifier, site) : 1;
}

static uint32_t select_for_c_abi(void *data, const PlanSite *site) {
    CAbiPass *pass = data;
    MarkState mark = mark_of_site(pass, site);
    if (mark == MARK_LOWERED || (pass->takes_only_marked && mark == MARK_ABSENT)) {
        explain_left_alone(pass, site, mark == MARK_LOWERED ? "it is lowered already" : "it is not marked");
        return 0;
    }
    const char *obstacle = site->signature->convention ? convention_obstacle(pass, site->signature) : NULL;
    if (obstacle)
        report_other_convention(pass, site, obstacle);
    return obstacle ? 0 : variant_of_site(pass, site);
}

static void decide_for_c_abi(void *data, Plan *plan) {
    CAbiPass *pass = data;
    Classifier *classifier = &pass->classifier;
    bool has_no_result = plan->result.object == TYPE_VOID || plan->result.is_in_memory;
    if (has_no_result && attributes_find_string(pass->module, plan->result_attributes, SYMBOL_irtx_c_type))
        module_fail(pass->module, plan->place, "a void result has no C type; put the hint on the sret parameter");
    classifier->plan = plan;
    classifier->types.place = plan->place;
    target_under_convention(pass->target, plan->convention, &pass->under_convention);
    psabi_of(classifier->target)->classify(classifier);
}

static void note_planned_site(void *data, const PlanSite *site, Plan *plan) {
    CAbiPass *pass = data;
    if (attributes_find_string(pass->module, site->signature->function, SYMBOL_irtx_c_type))
        module_fail(pass->module, site->place, "\"" C_TYPE_HINT "\" belongs on a parameter or the result");
    if (pass->classifier.explains)
        explain_plan(pass->module, site, plan);
    warn_of_missing_signs(pass->module, site, plan);
    if (pass->psabi->planned)
        pass->psabi->planned(&pass->classifier, site, plan);
    // A function is marked as lowered only at the end, since its calls are selected by its old mark.
    if (pass->takes_only_marked && !site->call)
        vector_push(pass->module->context, &pass->taken_functions, site->function);
    else if (pass->takes_only_marked && mark_in(pass, site->signature->function) == MARK_WANTED)
        mark_as_lowered(pass->module, site->signature);
}

static Symbol hint_of_va_arg(Module *module, const Inst *inst) {
    Value node = attachment_find(module, inst->attachments, SYMBOL_irtx_c_type_attachment);
    Symbol hint = node ? tuple_first_string(module, node) : 0;
    if (node && (!hint || tuple_operands(module, node).count != 1))
        module_fail(module, inst->place, "!irtx.c-type holds one string, as in !{!\"u(dl)\"}");
    return hint;
}

// As in LLVM, the list has the shape that the convention of the function around the va_arg gives it.
static Passing *decide_c_va_arg(void *data, Value function, const Inst *inst, VaListShape *shape) {
    CAbiPass *pass = data;
    Module *module = pass->module;
    Signature *signature = &global_of(module, function)->signature;
    if (pass->takes_only_marked && mark_of_function(pass, function) != MARK_WANTED)
        return NULL;
    Plan *plan = plan_for_va_arg(module, inst->type, hint_of_va_arg(module, inst));
    plan->convention = convention_is(signature->convention, CALLEE_POPS) ? CONVENTION_ccc : signature->convention;
    plan->variant = variant_of_site(pass, &(PlanSite){function, NULL, 0, signature, inst->place});
    plan->place = inst->place;
    decide_for_c_abi(pass, plan);
    *shape = pass->under_convention.va_list_shape;
    Passing *argument = plan->arguments;
    if (argument->is_in_memory || (argument->kind == ABI_DIRECT && type_is_aggregate(module, inst->type)))
        module_fail(module, inst->place, "neither c-abi nor LLVM can compile this va_arg of '%s'",
                    type_string(module, inst->type));
    return argument->kind == ABI_DIRECT ? NULL : argument;
}

static void check_c_call(void *data, const PlanSite *site, TypeId call_type, TypeId callee_type) {
    CAbiPass *pass = data;
    if (!pass->takes_only_marked || mark_of_site(pass, site) != MARK_ABSENT)
        check_call_matches(&pass->classifier, site, call_type, callee_type);
}

// The module stays as it is, even if its target is not known.
static void check_marked_module(Module *module) {
    const Target *target = module_target(module);
    if (psabi_of(target))
        check_lowered_module(&(Classifier){module, target, .types = {.module = module, .target = target}});
}

static void leave_marks(CAbiPass *pass) {
    Module *module = pass->module;
    for (uint32_t i = 0; i < pass->taken_functions.count; i++)
        mark_as_lowered(module, &global_of(module, pass->taken_functions.items[i])->signature);
    Value text = make_value(VALUE_NODE_STRING, symbol_of(module, C_ABI_LOWERED));
    if (!pass->takes_only_marked)
        named_metadata_append(module, SYMBOL_irtx_c_abi_mark, node_add_tuple(module, &text, 1));
}

void run_c_abi(const PassRun *run) {
    Module *module = run->module;
    if (named_metadata_find(module, SYMBOL_irtx_c_abi_mark)) {
        if (pass_option(run, "explain"))
            note(module->context, "every function is left alone (the module is lowered already)");
        check_marked_module(module);
        return;
    }
    const Target *target = require_c_abi_target(module);
    CAbiPass pass = {.module = module,
                     .target = target,
                     .under_convention = *target,
                     .psabi = psabi_of(target),
                     .takes_only_marked = pass_option(run, "marked")};
    pass.classifier = (Classifier){.module = module,
                                   .target = &pass.under_convention,
                                   .types = {.module = module, .target = target},
                                   .oldest_llvm = oldest_known_llvm(module, target),
                                   .explains = pass_option(run, "explain")};
    check_c_abi_layout(module, target);
    if (!pass_option(run, "force"))
        refuse_lowering_compilers(module);
    pass.annotations = annotations_read(module);
    if (pass.psabi->start)
        pass.psabi->start(&pass.classifier);
    rewrite_signatures(
        module, pass.annotations,
        &(Planner){select_for_c_abi, decide_for_c_abi, note_planned_site, decide_c_va_arg, check_c_call, &pass});
    if (pass.psabi->finish)
        pass.psabi->finish(&pass.classifier);
    leave_marks(&pass);
    annotations_free(pass.annotations);
}
