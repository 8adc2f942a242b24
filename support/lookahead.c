// A bounded queue between two threads.
#include "support/lookahead.h"

#include "support/threads.h"

struct Lookahead {
    Thread *thread;
    Monitor *monitor;
    bool (*produce)(void *data, uint32_t slot);
    void *data;
    uint32_t slot_count;
    uint32_t filled, taken; // counts of slots; the last one taken is still in use
    bool is_producing, is_paused, is_over;
    bool has_lead; // the consumer's own
};

static void run_producer(void *data) {
    Lookahead *lookahead = data;
    monitor_enter(lookahead->monitor);
    while (!lookahead->is_over) {
        if (lookahead->is_paused || lookahead->filled - lookahead->taken == lookahead->slot_count - 1) {
            monitor_wait(lookahead->monitor);
            continue;
        }
        lookahead->is_producing = true;
        monitor_leave(lookahead->monitor);
        bool has_more = lookahead->produce(lookahead->data, lookahead->filled % lookahead->slot_count);
        monitor_enter(lookahead->monitor);
        lookahead->is_producing = false;
        lookahead->is_over |= !has_more;
        lookahead->filled++;
        monitor_wake_all(lookahead->monitor);
    }
    monitor_leave(lookahead->monitor);
}

Lookahead *lookahead_start(Context *context, uint32_t slot_count, bool (*produce)(void *data, uint32_t slot),
                           void *data) {
    Lookahead *lookahead = arena_allocate(context, sizeof *lookahead);
    *lookahead =
        (Lookahead){.monitor = monitor_create(context), .produce = produce, .data = data, .slot_count = slot_count};
    lookahead->thread = thread_start(context, run_producer, lookahead);
    return lookahead->thread ? lookahead : NULL;
}

uint32_t lookahead_take(Lookahead *lookahead) {
    monitor_enter(lookahead->monitor);
    lookahead->is_paused = false;
    // Waking a thread is dear, so the producer sleeps until half the ring is free.
    lookahead->has_lead = lookahead->filled - lookahead->taken > lookahead->slot_count / 2;
    if (!lookahead->has_lead)
        monitor_wake_all(lookahead->monitor);
    while (lookahead->filled == lookahead->taken)
        monitor_wait(lookahead->monitor);
    uint32_t slot = lookahead->taken++ % lookahead->slot_count;
    monitor_leave(lookahead->monitor);
    return slot;
}

bool lookahead_has_lead(const Lookahead *lookahead) {
    return lookahead->has_lead;
}

void lookahead_pause(Lookahead *lookahead) {
    monitor_enter(lookahead->monitor);
    lookahead->is_paused = true;
    while (lookahead->is_producing)
        monitor_wait(lookahead->monitor);
    monitor_leave(lookahead->monitor);
}

void lookahead_stop(Lookahead *lookahead) {
    monitor_enter(lookahead->monitor);
    lookahead->is_over = true;
    monitor_wake_all(lookahead->monitor);
    monitor_leave(lookahead->monitor);
    thread_join(lookahead->thread);
}
