#include "driver/command.h"

void command_annotations(Invocation *invocation) {
    fail(invocation->context, "this command is not built yet");
}
