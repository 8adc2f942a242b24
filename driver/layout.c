#include "driver/command.h"

void command_layout(Invocation *invocation) {
    fail(invocation->context, "this command is not built yet");
}
