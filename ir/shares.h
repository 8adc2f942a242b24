// Cuts a list of globals or nodes into runs of about equal work, to share out among threads.
#ifndef IRTX_IR_SHARES_H
#define IRTX_IR_SHARES_H

#include "ir/ir.h"

// Each thread should have at least this many shares.
enum { LEAST_SHARES_IN_A_THREAD = 12 };

// Gives the index at which each run starts, and then the count of the globals. The caller frees it. It may be empty if
// the work is too little for two threads, or there can be only one.
IdVector share_out_globals(const Module *module, const IdVector *globals);

// The same for the numbered nodes.
IdVector share_out_nodes(const Module *module);

#endif
