// Runs a producer on a second thread, ahead of its consumer, through a ring of slots that the caller owns.
#ifndef IRTX_SUPPORT_LOOKAHEAD_H
#define IRTX_SUPPORT_LOOKAHEAD_H

#include "support/context.h"

typedef struct Lookahead Lookahead;

// `produce` fills a slot, and returns false after the last. Gives NULL if no thread can be started.
Lookahead *lookahead_start(Context *context, uint32_t slot_count, bool (*produce)(void *data, uint32_t slot),
                           void *data);

// Hands back the slot that was taken before, and gives the next once it is full.
uint32_t lookahead_take(Lookahead *lookahead);

// Whether the producer had filled half the ring at the last lookahead_take(), and so has time to spare.
bool lookahead_has_lead(const Lookahead *lookahead);

// Returns when `produce` is not running. It does not run again until the next lookahead_take().
void lookahead_pause(Lookahead *lookahead);

void lookahead_stop(Lookahead *lookahead);

#endif
