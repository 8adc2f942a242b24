// Runs the commands that inspect a module, with no file and no process.
#ifndef IRTX_TESTS_FUZZ_COMMANDS_H
#define IRTX_TESTS_FUZZ_COMMANDS_H

#include "support/output.h"

// `choice` picks the command and its options. The command may refuse the module, but must not crash.
void run_some_command(Text module, uint64_t choice);

#endif
