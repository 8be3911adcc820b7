// A listed server as JSON, for the published list and for --list-servers.
#pragma once

#include "shared/base/json.h"
#include "shared/net/community/community_message.h"

// Appends {"name", "address", "port", "map", "mode", "players", "max_players", "key", "bots",
// "password", "mods", "protocol"} to `array`. A hidden address is "" with port 0.
void listed_server_append_json(cJSON *array, const ListedServer *server);
