// The `abi-rules` pass: plans each signature from a table of rules.
#include "passes/abi/rewrite.h"
#include "passes/abi/rule_file.h"
#include "passes/pass.h"

// The rules that make portable code agree with gcc on Native Client. A Source needs READ_SLACK bytes after its text.
static const char nacl_rules[256 + READ_SLACK] = "x86-64 byval s(iis(d)) ll\n"
                                                 "x86-64 byval s(pp) l\n"
                                                 "x86-64 byval s(ppi) li\n"
                                                 "x86-64 sret s(iis(d)) s(ll)\n"
                                                 "x86-64 sret s(pp) l\n"
                                                 "x86-64 sret s(ff) d\n"
                                                 "x86-64 sret s(ii) l\n"
                                                 "arm byval s(iis(d)) ll\n"
                                                 "arm byval s(pp) ii\n"
                                                 "arm byval s(ppi) iii\n"
                                                 "arm sret s(ff) s(ff)\n";

typedef struct {
    uint64_t integers, floats;
} RegisterNeed;

typedef struct {
    Module *module;
    AbiRules rules;
    RegisterNeed registers; // all that there are for arguments
    bool counts_registers;
} RuleTable;

// Adds the registers that LLVM gives a value. The count is exact only up to the number of registers that there are.
static void add_register_need(const RuleTable *table, TypeId type, uint32_t depth, RegisterNeed *need) {
    const Module *module = table->module;
    TypeKind kind = type_kind(module, type);
    if (kind == TYPE_INTEGER || kind == TYPE_BYTE)
        need->integers += (type_of(module, type)->count + 63) / 64;
    else if (kind == TYPE_POINTER)
        need->integers++;
    else if (kind == TYPE_VECTOR || kind == TYPE_X86_MMX || (type_is_float(type) && kind != TYPE_X86_FP80))
        need->floats++;
    if (!type_is_aggregate(module, type) || !type_of(module, type)->is_sized || !layout_size(module->layout, type))
        return;
    // Assume that so large an aggregate uses up every register.
    if (depth == MAX_NESTING || layout_size(module->layout, type) > 1024) {
        *need = (RegisterNeed){need->integers + table->registers.integers, need->floats + table->registers.floats};
        return;
    }
    for (uint64_t i = 0; i < type_element_count(module, type); i++)
        add_register_need(table, type_element(module, type, i), depth + 1, need);
}

static const AbiRule *find_rule(RuleTable *table, const Plan *plan, const Passing *passing) {
    Module *module = table->module;
    for (uint32_t i = 0; passing->is_in_memory && i < table->rules.count; i++) {
        AbiRule *rule = &table->rules.items[i];
        if (rule->is_for_sret != (passing == &plan->result))
            continue;
        PatternMatch match = pattern_match(module, rule->pattern, passing->object);
        if (match == MATCH_UNKNOWN && !rule->has_warned) {
            rule->has_warned = true;
            module_warn(module, plan->place, "the rule from %s is not used for '%s': P(...) needs typed pointers",
                        rule->spelling, type_string(module, passing->object));
        }
        if (match != MATCH_YES)
            continue;
        const char *loss = rule_loss(module, rule, passing->object);
        if (loss)
            module_fail(module, plan->place, "%s", loss);
        return rule;
    }
    return NULL;
}

static void follow_rule(Passing *passing, const AbiRule *rule) {
    passing->kind = ABI_COERCE;
    passing->parts = rule->parts;
    passing->part_count = rule->part_count;
}

static void decide_by_rules(void *data, Plan *plan) {
    RuleTable *table = data;
    const AbiRule *for_result = find_rule(table, plan, &plan->result);
    if (for_result)
        follow_rule(&plan->result, for_result);
    RegisterNeed left = table->registers;
    if (left.integers && plan->result.is_in_memory && !for_result)
        left.integers--;
    for (uint32_t i = 0; i < plan->count; i++) {
        Passing *argument = &plan->arguments[i];
        if (i == plan->sret_index || passing_has_own_register(table->module, argument))
            continue;
        const AbiRule *rule = find_rule(table, plan, argument);
        RegisterNeed need = {0, 0};
        if (table->counts_registers && !argument->is_in_memory)
            add_register_need(table, argument->ir_type, 0, &need);
        for (uint32_t j = 0; table->counts_registers && rule && j < rule->part_count; j++)
            add_register_need(table, rule->parts[j].type, 0, &need);
        if (rule && (need.integers > left.integers || need.floats > left.floats))
            continue;
        if (rule)
            follow_rule(argument, rule);
        left.integers -= need.integers < left.integers ? need.integers : left.integers;
        left.floats -= need.floats < left.floats ? need.floats : left.floats;
    }
}

// A call through an old-style prototype follows the function that it reaches.
static uint32_t select_for_rules(void *data, const PlanSite *site) {
    const Module *module = ((RuleTable *)data)->module;
    // An interrupt handler's byval parameter is the frame that the processor pushed.
    if (convention_is(site->signature->convention, IS_INTERRUPT))
        return 0;
    const Global *callee = site->callee ? global_of(module, site->callee) : NULL;
    return !type_of(module, callee ? callee->signature.type : site->signature->type)->is_variadic;
}

static void read_rule_file(RuleTable *table, Source source) {
    uint32_t first = table->rules.count;
    rules_read(table->module, &source, &table->rules);
    for (uint32_t i = first; i < table->rules.count; i++) {
        const AbiRule *rule = &table->rules.items[i];
        const char *loss = rule_loss(table->module, rule, pattern_type(table->module, rule->pattern));
        if (loss)
            fail_at(table->module->context, &source, rule->offset, "%s", loss);
    }
}

// A built-in rule is checked only where it is used, since the user cannot leave it out.
static void read_nacl_rules(RuleTable *table) {
    Module *module = table->module;
    const InstructionSet *instruction_set = module_instruction_set(module);
    if (!instruction_set || !instruction_set->has_nacl_rules)
        module_fail(module, NO_PLACE,
                    "'abi-rules<nacl>' has rules for x86-64, i686 and ARM, and the triple is '%s'; pick one with "
                    "-mtriple, as in -mtriple=x86_64-unknown-nacl",
                    symbol_string(module, module->triple));
    rules_read(module, &(Source){.name = "nacl", .text = text_of(nacl_rules)}, &table->rules);
}

void run_abi_rules(const PassRun *run) {
    Module *module = run->module;
    if (!run->option_count)
        fail(module->context, "'abi-rules' needs a table: abi-rules<nacl> or abi-rules<file=PATH>");
    require_triple(module, "abi-rules");
    module_require_layout(module, "abi-rules");
    RuleTable table = {.module = module};
    const InstructionSet *instruction_set = module_instruction_set(module);
    if (instruction_set)
        table.registers = (RegisterNeed){instruction_set->integer_registers, instruction_set->float_registers};
    table.counts_registers = table.registers.integers != 0;
    for (uint32_t i = 0; i < run->option_count; i++) {
        if (run->options[i].value)
            read_rule_file(&table, run->read_file(module->context, run->options[i].value));
        else
            read_nacl_rules(&table);
    }
    Annotations *annotations = annotations_read(module);
    if (table.rules.count)
        rewrite_signatures(module, annotations,
                           &(Planner){.select = select_for_rules, .decide = decide_by_rules, .data = &table});
    annotations_free(annotations);
    vector_free(module->context, &table.rules);
}
