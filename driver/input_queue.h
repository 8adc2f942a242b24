// Gives the modules of many files one after another, parsed and verified. Where there are threads, the next few are
// read meanwhile. Diagnostics come as they would without that.
#ifndef IRTX_DRIVER_INPUT_QUEUE_H
#define IRTX_DRIVER_INPUT_QUEUE_H

#include "driver/command.h"

typedef struct InputQueue InputQueue;

InputQueue *input_queue_create(const Invocation *invocation, char **paths, uint32_t count);

// Calls `use` for each module in turn, inside a run of the module's own context, which is released afterwards. The
// first failure ends it.
void input_queue_run(InputQueue *queue, void (*use)(void *data, Module *module, uint32_t index), void *data);

// Gets back the texts of the modules that have been released.
Rereader input_queue_rereader(InputQueue *queue);

#endif
