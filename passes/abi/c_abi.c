// The `c-abi` pass: picks the ABI, picks the functions and calls, and marks what it has lowered.
#include "passes/abi/classify.h"
#include "passes/abi/explain.h"
#include "passes/pass.h"

// The attribute or annotation that c-abi<marked> looks for. As an attribute, it gets the value "lowered".
#define C_ABI_MARKER "irtx-c-abi"
#define C_ABI_LOWERED "lowered"
// The named metadata of a module that is lowered as a whole.
#define C_ABI_MODULE_MARK "irtx.c-abi"

// A Plan.variant is these bits, and the bytes of an X86Features above them.
enum { VARIANT_IS_TAKEN = 1, VARIANT_IS_HARD_FLOAT = 2, VARIANT_NAMES_CPU = 4 };

typedef enum { MARK_ABSENT = 1, MARK_WANTED, MARK_LOWERED } MarkState;

typedef struct {
    Module *module;
    Classifier classifier;
    void (*classify)(Classifier *classifier);
    bool takes_only_marked;
    Annotations *annotations;
    Map marks, variants;     // what has been read from each set of function attributes
    uint32_t widest_variant; // among the definitions
    IdVector taken_functions;
} CAbiPass;

static bool triple_mentions(Module *module, const char *word) {
    return strstr(symbol_string(module, module->triple), word);
}

static void pick_classifier(CAbiPass *pass, Target target) {
    Module *module = pass->module;
    bool is_elf = target.system == SYSTEM_ELF && !target.is_big_endian;
    // These systems return small structs in registers on i386.
    bool is_bsd = triple_mentions(module, "freebsd") || triple_mentions(module, "openbsd") ||
                  triple_mentions(module, "dragonfly");
    pass->classifier.has_integer_m64 = target.system == SYSTEM_DARWIN || triple_mentions(module, "freebsd");
    if (target.architecture == ARCH_X86_64 && (is_elf || target.system == SYSTEM_DARWIN))
        pass->classify = classify_x86_64;
    else if (target.architecture == ARCH_I686 && is_elf && !is_bsd)
        pass->classify = classify_i386;
    else if (target.architecture == ARCH_ARM && is_elf && (triple_mentions(module, "eabi") || target.is_android))
        pass->classify = classify_arm;
    else if (target.architecture == ARCH_AARCH64 && is_elf)
        pass->classify = classify_aarch64;
    else
        module_fail(module, NO_PLACE,
                    "'c-abi' does not know the C ABI of '%s'; it knows x86-64 and i386 System V, and little-endian "
                    "ARM EABI and AArch64 with ELF",
                    symbol_string(module, module->triple));
}

static void check_c_abi_layout(Module *module, Target target) {
    const DataLayout *layout = module_require_layout(module, "c-abi");
    if (layout->is_big_endian || layout_pointer_bits(layout, 0) != (target.has_32_bit_pointers ? 32 : 64))
        module_fail(module, NO_PLACE, "the data layout's byte order or pointer size is not that of '%s'",
                    symbol_string(module, module->triple));
}

static void refuse_lowering_compilers(Module *module) {
    List nodes = named_metadata_nodes(module, "llvm.ident");
    for (uint32_t i = 0; i < nodes.count; i++) {
        const Node *node = as_node(module, nodes.items[i], NODE_TUPLE);
        if (!node || !node->operand_count || value_tag(node->operands[0]) != VALUE_NODE_STRING)
            continue;
        const char *text = symbol_string(module, value_index(node->operands[0]));
        const char *compiler = strstr(text, "clang") ? "clang" : strstr(text, "rustc") ? "rustc" : NULL;
        if (compiler)
            module_fail(module, node->place,
                        "this module comes from %s, which has lowered its signatures already, and lowering them "
                        "twice miscompiles; c-abi<force> goes on regardless",
                        compiler);
    }
}

static MarkState mark_in(CAbiPass *pass, AttributeSet set) {
    Module *module = pass->module;
    if (!map_get(&pass->marks, set)) {
        const Attribute *marker = attributes_find_string(module, set, C_ABI_MARKER);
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

static uint32_t feature_variant(CAbiPass *pass, const Global *function) {
    Architecture architecture = pass->classifier.types.target.architecture;
    AttributeSet set = function->signature.function;
    if (architecture != ARCH_X86_64 && architecture != ARCH_I686)
        return VARIANT_IS_TAKEN;
    if (!map_get(&pass->variants, set)) {
        X86Features features = x86_features_read(pass->module, set, architecture == ARCH_X86_64 ? X86_SSE2 : X86_PLAIN);
        uint32_t variant = (uint32_t)features.level << 16 | (uint32_t)features.cap << 8 |
                           (features.names_cpu ? VARIANT_NAMES_CPU : 0) | VARIANT_IS_TAKEN;
        map_set(pass->module->context, &pass->variants, set, variant);
    }
    return map_get(&pass->variants, set);
}

static X86Features features_of_variant(uint32_t variant) {
    return (X86Features){(uint8_t)(variant >> 16), (uint8_t)(variant >> 8), variant & VARIANT_NAMES_CPU};
}

// A call has the features of the function that holds it. A declaration that states none is for its callers.
static uint32_t site_feature_variant(CAbiPass *pass, const PlanSite *site) {
    const Global *function = global_of(pass->module, site->function);
    if (!function->body && pass->widest_variant &&
        !attributes_find_string(pass->module, function->signature.function, "target-features"))
        return pass->widest_variant;
    return feature_variant(pass, function);
}

static bool is_c_convention(Target target, uint32_t convention) {
    if (convention == CONVENTION_arm_aapcscc || convention == CONVENTION_arm_aapcs_vfpcc)
        return target.architecture == ARCH_ARM;
    return convention == CONVENTION_ccc ||
           (convention == CONVENTION_x86_64_sysvcc && target.architecture == ARCH_X86_64);
}

static uint32_t select_for_c_abi(void *data, const PlanSite *site) {
    CAbiPass *pass = data;
    Target target = pass->classifier.types.target;
    uint32_t convention = site->signature->convention;
    MarkState mark = mark_of_site(pass, site);
    if (mark == MARK_LOWERED || (pass->takes_only_marked && mark == MARK_ABSENT))
        return 0;
    if (!is_c_convention(target, convention)) {
        if (pass->takes_only_marked)
            module_fail(pass->module, site->offset, "this is marked for c-abi, but has another calling convention");
        return 0;
    }
    bool is_hard_float = convention == CONVENTION_ccc ? target.is_hard_float : convention == CONVENTION_arm_aapcs_vfpcc;
    return site_feature_variant(pass, site) | (is_hard_float ? VARIANT_IS_HARD_FLOAT : 0);
}

static void decide_for_c_abi(void *data, Plan *plan) {
    CAbiPass *pass = data;
    Classifier *classifier = &pass->classifier;
    bool has_no_result = plan->result.object == TYPE_VOID || plan->result.is_in_memory;
    if (has_no_result && attributes_find_string(pass->module, plan->result_attributes, C_TYPE_HINT))
        module_fail(pass->module, plan->offset, "a void result has no C type; put the hint on the sret parameter");
    classifier->plan = plan;
    classifier->types.offset = plan->offset;
    classifier->is_hard_float = plan->variant & VARIANT_IS_HARD_FLOAT;
    classifier->features = features_of_variant(plan->variant);
    pass->classify(classifier);
}

static void mark_as_lowered(Module *module, Signature *signature) {
    AttributeSet expanded = attributes_expand(module, signature->function);
    expanded = attributes_add(module, expanded, attribute_string(module, C_ABI_MARKER, C_ABI_LOWERED));
    signature->function = attributes_as_group(module, expanded);
}

static bool is_zmm_type(Module *module, TypeId type) {
    return type_is_vector(module, type) && layout_bits(module->layout, type) == 512;
}

// Where a function states a smaller width, LLVM may split a 64-byte vector over two ymm registers.
static void allow_zmm_registers(Module *module, Signature *holder, TypeId lowered_type) {
    static const char width[] = "min-legal-vector-width";
    List parameters = type_members(module, lowered_type);
    bool uses_zmm = is_zmm_type(module, type_of(module, lowered_type)->element);
    for (uint32_t i = 0; i < parameters.count; i++)
        uses_zmm |= is_zmm_type(module, parameters.items[i]);
    if (uses_zmm && attributes_find_string(module, holder->function, width))
        holder->function = attributes_add(module, holder->function, attribute_string(module, width, "512"));
}

static void note_planned_site(void *data, const PlanSite *site, Plan *plan) {
    CAbiPass *pass = data;
    if (attributes_find_string(pass->module, site->signature->function, C_TYPE_HINT))
        module_fail(pass->module, site->offset, "\"" C_TYPE_HINT "\" belongs on a parameter or the result");
    if (pass->classifier.explains)
        explain_plan(pass->module, site, plan);
    if (features_of_variant(plan->variant).level == X86_AVX512)
        allow_zmm_registers(pass->module, &global_of(pass->module, site->function)->signature, plan->lowered_type);
    // A function keeps its mark until its calls have been picked.
    if (pass->takes_only_marked && !site->call)
        vector_push(pass->module->context, &pass->taken_functions, site->function);
    else if (pass->takes_only_marked && mark_in(pass, site->signature->function) == MARK_WANTED)
        mark_as_lowered(pass->module, site->signature);
}

static void check_c_va_arg(void *data, Value function, const Inst *inst) {
    CAbiPass *pass = data;
    Module *module = pass->module;
    if (pass->takes_only_marked && mark_of_function(pass, function) != MARK_WANTED)
        return;
    if (type_is_aggregate(module, inst->type))
        module_fail(module, inst->place, "LLVM cannot compile a va_arg of '%s', and c-abi does not expand va_arg",
                    type_string(module, inst->type));
    if (pass->classify == classify_aarch64)
        module_warn(module, inst->place, "LLVM's va_arg does not follow this target's ABI, and c-abi leaves it alone");
}

static void find_widest_variant(CAbiPass *pass) {
    FOR_EACH_GLOBAL(value, pass->module) {
        const Global *function = global_of(pass->module, value);
        if (function->body && feature_variant(pass, function) > pass->widest_variant)
            pass->widest_variant = feature_variant(pass, function);
    }
}

static void leave_marks(CAbiPass *pass) {
    Module *module = pass->module;
    for (uint32_t i = 0; i < pass->taken_functions.count; i++)
        mark_as_lowered(module, &global_of(module, pass->taken_functions.items[i])->signature);
    Value text = make_value(VALUE_NODE_STRING, symbol_of(module, C_ABI_LOWERED));
    if (!pass->takes_only_marked)
        named_metadata_append(module, C_ABI_MODULE_MARK, node_add_tuple(module, &text, 1));
}

void run_c_abi(const PassRun *run) {
    Module *module = run->module;
    if (named_metadata_find(module, C_ABI_MODULE_MARK))
        return;
    Target target = require_abi_target(module, "c-abi");
    CAbiPass pass = {.module = module, .takes_only_marked = pass_option(run, "marked")};
    pass.classifier =
        (Classifier){module, {.module = module, .target = target}, .explains = pass_option(run, "explain")};
    pick_classifier(&pass, target);
    check_c_abi_layout(module, target);
    if (!pass_option(run, "force"))
        refuse_lowering_compilers(module);
    pass.annotations = annotations_read(module);
    find_widest_variant(&pass);
    rewrite_signatures(module, pass.annotations,
                       &(Planner){select_for_c_abi, decide_for_c_abi, note_planned_site, check_c_va_arg, &pass});
    leave_marks(&pass);
}
