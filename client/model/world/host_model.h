// What a server tells its staff. It is all empty for other players.
#pragma once

#include "shared/net/protocol/message.h"

typedef struct {
    HostSettings settings;
    HostAnswer answer; // the newest
    int32_t answers;   // how many have arrived
} HostModel;

// False if it does not handle that kind of message.
bool host_model_receive(HostModel *host, const Message *message);

static inline bool host_model_is_staff(const HostModel *host) {
    return host->settings.allowed[HOST_ACTION_COMMAND];
}
