// The console command that runs each HostAction.
#pragma once

#include "shared/net/protocol/message.h"

typedef struct {
    char text[4 * CHAT_SIZE]; // a tournament of every player fits
} ConsoleLine;

ConsoleLine host_action_line(const HostAction *action);

bool host_action_is_allowed(HostActionKind kind, Role role);
