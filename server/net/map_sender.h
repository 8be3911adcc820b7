// Sends the map to clients that lack it, at a limited rate so that play is not disturbed.
#pragma once

#include "server/net/client_table.h"
#include "shared/net/protocol/map_package.h"

// `first_tick` identifies the map that is being played.
void map_sender_receive(Client *client, const DownloadRequestMessage *request, Tick first_tick,
                        Seconds now);

// Call once a tick. The rate is for all clients together.
void map_sender_send(ClientTable *clients, const Package *package, Tick first_tick,
                     int32_t kb_per_second);
