// Takes a reduction through a module, and then removes what it has left dangling or unused.
#include "ir/remap.h"
#include "passes/dependencies/dependencies.h"
#include "passes/dependencies/prune.h"
#include "passes/reduce/reduction.h"

typedef struct {
    const char *name;
    void (*on_module)(Cut *cut);
    void (*on_global)(Cut *cut, Value value, Global *global);
    void (*on_body)(Cut *cut, Global *definition);
    void (*on_inst)(Cut *cut, Value value, Inst *inst);
} ReductionInfo;

static void reduce_unused(Cut *cut) {
    cut->rules.prunes = cut_takes(cut);
}

static const ReductionInfo reduction_table[] = {
#define REDUCTION(id, name, scope) {name, .on_##scope = reduce_##id},
#include "passes/reduce/reductions.def"
    {"unused", .on_module = reduce_unused},
};

const char *reduction_name(Reduction reduction) {
    return reduction_table[reduction].name;
}

bool cut_takes(Cut *cut) {
    uint32_t item = cut->next_item++;
    bool takes = item < cut->item_count && !item_is_kept(cut->kept, item);
    cut->taken_count += takes;
    return takes;
}

void cut_release(Cut *cut, Value global) {
    map_set(cut->module->context, &cut->released, global, true);
}

static void find_used_globals(Cut *cut) {
    reach_start(&cut->used, cut->module);
    FOR_EACH_GLOBAL(value, cut->module) {
        reach_add_parts(&cut->used, value);
    }
    for (Value value; (value = reach_next(&cut->used));)
        if (value_tag(value) != VALUE_GLOBAL)
            reach_add_parts(&cut->used, value);
}

static void cut_in_body(Cut *cut, const ReductionInfo *info, Value function) {
    Global *definition = global_of(cut->module, function);
    uint32_t taken_before = cut->taken_count;
    cut_start_body(cut, function);
    if (info->on_body)
        info->on_body(cut, definition);
    FOR_EACH_INST(value, cut->module, info->on_inst ? definition->body : 0) {
        info->on_inst(cut, value, inst_of(cut->module, value));
    }
    if (cut->taken_count != taken_before)
        cut_finish_body(cut);
}

static void walk_cut_items(Cut *cut) {
    const ReductionInfo *info = &reduction_table[cut->rules.reduction];
    if (cut->rules.reduction != REDUCTION_attributes || cut->rules.prunes)
        find_used_globals(cut);
    if (info->on_module) {
        info->on_module(cut);
        return;
    }
    FOR_EACH_GLOBAL(value, cut->module) {
        if (info->on_global)
            info->on_global(cut, value, global_of(cut->module, value));
        else if (global_of(cut->module, value)->body)
            cut_in_body(cut, info, value);
    }
}

// An alias or an ifunc needs a definition behind it.
static void declare_stranded_aliases(Cut *cut) {
    Module *module = cut->module;
    Dependencies dependencies = {.module = module};
    FOR_EACH_GLOBAL(value, module) {
        Global *alias = global_of(module, value);
        Value object =
            alias->kind == GLOBAL_ALIAS || alias->kind == GLOBAL_IFUNC ? object_behind(&dependencies, value) : 0;
        if (object && global_is_declaration(global_of(module, object))) {
            global_make_declaration(module, alias);
            cut_release(cut, value);
        }
    }
}

static Value drop_dangling_address(void *module, Value original, Value mapped) {
    const Constant *address = as_constant(module, original, CONSTANT_BLOCK_ADDRESS);
    bool dangles = address && (!global_of(module, wrapped_function(module, original))->body ||
                               !as_inst(module, address->block, OP_block));
    return dangles ? zero_value(module, address->type) : mapped;
}

// A function's body never goes just for having lost its callers: the bug is as likely in it as in them.
static bool goes_if_unused(const Cut *cut, Value value) {
    const Global *global = global_of(cut->module, value);
    uint64_t needed = global->kind == GLOBAL_FUNCTION   ? REDUCTION_BIT(functions)
                      : global->kind == GLOBAL_VARIABLE ? REDUCTION_BIT(variables)
                                                        : REDUCTION_BIT(aliases);
    return map_get(&cut->released, value) ||
           (cut->rules.cascades && cut->rules.allowed & needed && !global->body && reach_has(&cut->used, value));
}

static void remove_released_globals(Cut *cut) {
    Module *module = cut->module;
    Reach kept;
    reach_start(&kept, module);
    FOR_EACH_GLOBAL(value, module) {
        if (!goes_if_unused(cut, value))
            reach_add(&kept, value);
    }
    for (Value value; (value = reach_next(&kept));)
        reach_add_parts(&kept, value);
    if (cut->rules.prunes)
        keep_only_reached(module, &kept);
    FOR_EACH_GLOBAL(value, module) {
        if (!reach_has(&kept, value))
            global_remove(module, value);
    }
}

// So that the result has no gaps, and equal modules have one text.
static void renumber_remaining_nodes(const Module *module) {
    uint32_t number = 0;
    for (uint32_t i = 0; i < module->node_order.count; i++) {
        Node *node = node_of(module, module->node_order.items[i]);
        if (node->kind)
            node->number = number++;
    }
}

// LLVM looks up the names in a ThinLTO summary, so a cut must leave them. A definition counts twice.
static uint32_t count_summarised_globals(const Module *module) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->summary.count; i++) {
        List phrase = list_of(module, module->summary.items[i].phrase);
        for (uint32_t j = 0; j < phrase.count; j++) {
            Value word = phrase.items[j];
            Value global =
                value_tag(word) == VALUE_STRING ? global_find(module, symbol_text(module, value_index(word))) : 0;
            count += global ? 2 - global_is_declaration(global_of(module, global)) : 0;
        }
    }
    return count;
}

IdVector list_cut_items(Module *module, CutRules rules) {
    Cut cut = {.module = module, .rules = rules};
    walk_cut_items(&cut);
    while (cut.requirements.count < cut.next_item)
        vector_push(module->context, &cut.requirements, NO_REQUIREMENT);
    return cut.requirements;
}

bool cut_items(Module *module, CutRules rules, const uint64_t *kept, uint32_t item_count) {
    Cut cut = {.module = module, .rules = rules, .kept = kept, .item_count = item_count};
    uint32_t summarised_count = count_summarised_globals(module);
    walk_cut_items(&cut);
    if (!cut.taken_count)
        return !cut.is_invalid;
    declare_stranded_aliases(&cut);
    module_map_constants(module, drop_dangling_address, module);
    remove_released_globals(&cut);
    module->use_list_orders.count = 0; // the uses that they count may have gone
    if (cut.rules.prunes)
        renumber_remaining_nodes(module);
    return !cut.is_invalid && (!module->summary.count || count_summarised_globals(module) == summarised_count);
}
