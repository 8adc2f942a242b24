// A bounded queue between two POSIX threads. At most one of them waits at a time, so they share one condition.
#include "support/lookahead.h"

#ifdef IRTX_THREADS
#include <pthread.h>

struct Lookahead {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool (*produce)(void *data, uint32_t slot);
    void *data;
    uint32_t slot_count;
    uint32_t filled, taken; // counts of slots; the last one taken is still in use
    bool is_producing, is_paused, is_over;
};

static void *run_producer(void *data) {
    Lookahead *lookahead = data;
    pthread_mutex_lock(&lookahead->lock);
    while (!lookahead->is_over) {
        if (lookahead->is_paused || lookahead->filled - lookahead->taken == lookahead->slot_count - 1) {
            pthread_cond_wait(&lookahead->changed, &lookahead->lock);
            continue;
        }
        lookahead->is_producing = true;
        pthread_mutex_unlock(&lookahead->lock);
        bool has_more = lookahead->produce(lookahead->data, lookahead->filled % lookahead->slot_count);
        pthread_mutex_lock(&lookahead->lock);
        lookahead->is_producing = false;
        lookahead->is_over |= !has_more;
        lookahead->filled++;
        pthread_cond_signal(&lookahead->changed);
    }
    pthread_mutex_unlock(&lookahead->lock);
    return NULL;
}

Lookahead *lookahead_start(Context *context, uint32_t slot_count, size_t stack_size,
                           bool (*produce)(void *data, uint32_t slot), void *data) {
    Lookahead *lookahead = arena_allocate(context, sizeof *lookahead);
    *lookahead = (Lookahead){.lock = PTHREAD_MUTEX_INITIALIZER,
                             .changed = PTHREAD_COND_INITIALIZER,
                             .produce = produce,
                             .data = data,
                             .slot_count = slot_count};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    int error = pthread_create(&lookahead->thread, &attributes, run_producer, lookahead);
    pthread_attr_destroy(&attributes);
    return error ? NULL : lookahead;
}

uint32_t lookahead_take(Lookahead *lookahead) {
    pthread_mutex_lock(&lookahead->lock);
    lookahead->is_paused = false;
    // Waking a thread is dear, so the producer sleeps until half the ring is free.
    if (lookahead->filled - lookahead->taken <= lookahead->slot_count / 2)
        pthread_cond_signal(&lookahead->changed);
    while (lookahead->filled == lookahead->taken)
        pthread_cond_wait(&lookahead->changed, &lookahead->lock);
    uint32_t slot = lookahead->taken++ % lookahead->slot_count;
    pthread_mutex_unlock(&lookahead->lock);
    return slot;
}

void lookahead_pause(Lookahead *lookahead) {
    pthread_mutex_lock(&lookahead->lock);
    lookahead->is_paused = true;
    while (lookahead->is_producing)
        pthread_cond_wait(&lookahead->changed, &lookahead->lock);
    pthread_mutex_unlock(&lookahead->lock);
}

void lookahead_stop(Lookahead *lookahead) {
    pthread_mutex_lock(&lookahead->lock);
    lookahead->is_over = true;
    pthread_cond_signal(&lookahead->changed);
    pthread_mutex_unlock(&lookahead->lock);
    pthread_join(lookahead->thread, NULL);
}

#endif
