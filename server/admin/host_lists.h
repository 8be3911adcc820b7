// Sends the lists that the host panel shows, and the log, to staff who have asked for them. Each
// gets only what their role can act on.
#pragma once

#include "server/game/roster.h"
#include "shared/base/log.h"

typedef struct HostLists HostLists;

typedef struct {
    const ClientTable *clients;
    const Permissions *permissions;
    const Game *game;
    const ServerConfig *config;
} HostListsContext;

// Unless `threaded`, folders are searched at once, so that tests are deterministic.
HostLists *host_lists_create(const HostListsContext *context, bool threaded);
void host_lists_destroy(HostLists *lists);

// The client is sent the lists from now on, and the server looks for new maps and mods.
void host_lists_subscribe(HostLists *lists, Client *client);

// Keeps the lines for admins.
LogListener host_lists_log_listener(HostLists *lists);

// Call once a tick.
void host_lists_send(HostLists *lists);
