// Tells the host and the players what a map holds that the game leaves out: Map.unsupported. Both
// functions do nothing if that list is empty.
#pragma once

#include "server/net/client_table.h"
#include "shared/map/map.h"

// To the log, and to the screen of a game that hosts.
void unsupported_notice_log(const Map *map);

// As one line of chat.
void unsupported_notice_send(const ClientTable *clients, const Client *client, const Map *map);
