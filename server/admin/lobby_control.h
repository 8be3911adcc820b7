// When the server opens the lobby, and when it starts the lobby's match.
#pragma once

#include "server/admin/console_context.h"

// A zeroed one is ready.
typedef struct {
    bool has_seen_empty; // since the last person left
    bool awaits_loading; // set it after a change of map
} LobbyControl;

// Each tick. With the `lobby` setting, it opens the lobby when the server has no people. It starts
// the match once the people are ready, and nobody is still loading the map. After a
// change of map, that setting restarts the match when the last person has loaded.
void lobby_control_update(LobbyControl *control, Game *game, const ClientTable *clients,
                          const ServerConfig *config);

ConsoleAction console_lobby, console_start_match;
