// Sends mods and the map to clients that lack them, at a limited rate so that play is not
// disturbed.
#pragma once

#include "server/config/ruleset.h"
#include "server/net/client_table.h"

// What the last Welcome has offered.
typedef struct {
    Tick first_tick; // identifies the Welcome
    const Ruleset *ruleset;
    const Package *map;
} Downloads;

void download_sender_receive(const Downloads *downloads, Client *client,
                             const DownloadRequestMessage *request, Seconds now);

// Call once a tick. The rate is for all clients together.
void download_sender_send(const Downloads *downloads, ClientTable *clients, int32_t kb_per_second);
