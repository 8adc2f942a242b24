// What only POSIX systems have. Most of it is signals: holding back those that would end irtx, so that it can clean up
// first, and waiting for one.
#ifndef IRTX_DRIVER_SYSTEM_POSIX_H
#define IRTX_DRIVER_SYSTEM_POSIX_H

#include "support/context.h"

#include <signal.h>

// Whether a second write to `path` takes the place of the first, as it does not on a stream.
bool output_is_replaceable(Context *context, const char *path);

// Blocks the fatal signals, and gives the mask as it was.
void hold_fatal_signals(sigset_t *old_mask);

// Adds those that are not ignored to a set.
void add_fatal_signals(sigset_t *set);

// Whether one has come that is not ignored, and that `old_mask` did not block.
bool is_fatal_signal_pending(const sigset_t *old_mask);

// If one has come, irtx ends here.
void release_signals(const sigset_t *old_mask);

// linux.c and bsd.c each have the last two.

// The fatal signals that not every system has, by turns. 0 past the last one.
int further_fatal_signal(size_t index);

// Takes one of a set of blocked signals, waiting up to about `seconds`. Gives 0 if none has come; it may do so early.
int take_signal(const sigset_t *set, double seconds);

#endif
