// The work on a global is judged by the length of the text that it came from.
#include "ir/shares.h"

#include "support/tasks.h"

enum { TEXT_IN_A_SHARE = 96 << 10, GUESSED_TEXT = 256, TEXT_OF_A_RECORD = 64, NODES_IN_A_SHARE = 1024 };

IdVector share_out_globals(const Module *module, const IdVector *globals) {
    IdVector starts = {0};
    uint64_t records = (uint64_t)module->insts.count + module->constants.count + module->globals.count;
    if (threads_for(module->context, records * TEXT_OF_A_RECORD / TEXT_IN_A_SHARE, LEAST_SHARES_IN_A_THREAD) < 2)
        return starts;
    uint64_t share_size = TEXT_IN_A_SHARE;
    Place last = NO_PLACE;
    for (uint32_t i = 0; i < globals->count; i++) {
        Place place = global_of(module, globals->items[i])->place;
        share_size += last < place && place != NO_PLACE ? place - last : GUESSED_TEXT;
        last = place;
        if (share_size < TEXT_IN_A_SHARE)
            continue;
        vector_push(module->context, &starts, i);
        share_size = 0;
    }
    vector_push(module->context, &starts, globals->count);
    return starts;
}

IdVector share_out_nodes(const Module *module) {
    IdVector starts = {0};
    uint32_t count = module->node_order.count;
    for (uint32_t i = 0; count > NODES_IN_A_SHARE && i < count + NODES_IN_A_SHARE; i += NODES_IN_A_SHARE)
        vector_push(module->context, &starts, i < count ? i : count);
    return starts;
}
