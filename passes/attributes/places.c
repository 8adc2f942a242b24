// Walks over the attribute sets of a module.
#include "passes/attributes/places.h"

typedef struct {
    Module *module;
    AttributeSetMapper *map;
    void *data;
    IdVector parameters;
} AttributeWalk;

static AttributeSet map_set_at(const AttributeWalk *walk, AttributePlace *place, unsigned position, AttributeSet set) {
    place->position = position;
    return set ? walk->map(walk->data, place, set) : 0;
}

static void map_signature_sets(AttributeWalk *walk, const Global *global, const Inst *call, Signature *signature) {
    AttributePlace place = {.global = global, .call = call, .signature = signature};
    AttributeSet function = map_set_at(walk, &place, ON_FUNCTION, signature->function);
    AttributeSet result = map_set_at(walk, &place, ON_RESULT, signature->result);
    List sets = list_of(walk->module, signature->parameters);
    bool has_changed = false;
    walk->parameters.count = 0;
    for (; place.parameter < sets.count; place.parameter++) {
        AttributeSet set = map_set_at(walk, &place, ON_PARAMETER, sets.items[place.parameter]);
        has_changed |= set != sets.items[place.parameter];
        vector_push(walk->module->context, &walk->parameters, set);
    }
    signature->function = function;
    signature->result = result;
    if (has_changed)
        signature_set_parameters(walk->module, signature, walk->parameters.items, walk->parameters.count);
}

void module_map_attribute_sets(Module *module, AttributeScope scope, AttributeSetMapper *map, void *data) {
    AttributeWalk walk = {.module = module, .map = map, .data = data};
    FOR_EACH_GLOBAL(value, module) {
        Global *global = global_of(module, value);
        if (scope == WITHOUT_INTRINSICS && global_is_intrinsic(global))
            continue;
        map_signature_sets(&walk, global, NULL, &global->signature);
        FOR_EACH_INST(local, module, global->body) {
            const Inst *inst = inst_of(module, local);
            if (inst_is(inst, IS_CALL))
                map_signature_sets(&walk, global, inst, &call_site_of(module, inst)->signature);
        }
    }
    vector_free(module->context, &walk.parameters);
}
