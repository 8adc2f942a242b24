// Holds back the signals that would end irtx, so that it can clean up first.
#ifndef IRTX_DRIVER_SIGNALS_H
#define IRTX_DRIVER_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

// Blocks them, and gives the mask as it was.
void hold_fatal_signals(sigset_t *old_mask);

// Adds those that are not ignored to a set.
void add_fatal_signals(sigset_t *set);

// Whether one has come that is not ignored, and that `old_mask` did not block.
bool is_fatal_signal_pending(const sigset_t *old_mask);

// If one has come, irtx ends here.
void release_signals(const sigset_t *old_mask);

#endif
