// What a server tells its staff. It is all empty for other players.
#pragma once

#include "shared/net/protocol/message.h"

typedef LIST(HostListItem) HostList;

typedef struct {
    HostSettings settings;
    HostAnswer answer; // the newest
    Seconds answered_at;

    // These arrive after session_ask_host_lists.
    HostList lists[HOST_LIST_COUNT];
    HostList draft;    // the list that is arriving
    LIST(LogLine) log; // the server's newest lines, with the answers to HOST_ACTION_COMMAND
    int32_t logged;    // how many lines there have been
} HostModel;

// False if it does not handle that kind of message.
bool host_model_receive(HostModel *host, const Message *message, Seconds now);
void host_model_release(HostModel *host);

static inline bool host_model_is_staff(const HostModel *host) {
    return host->settings.allowed[HOST_ACTION_COMMAND];
}
