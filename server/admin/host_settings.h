// Tells staff the server's present settings.
#pragma once

#include "server/game/roster.h"

// Call once a tick. Sends them to each member of staff for whom they have changed.
void host_settings_send(const ClientTable *clients, const Permissions *permissions,
                        const Game *game, const ServerConfig *config);
