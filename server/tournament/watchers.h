// Keeps everyone who has no game in a tournament among the spectators of one.
#pragma once

#include "server/tournament/tournament_state.h"

// Call once a tick while the tournament runs, after its matches.
void watchers_update(const Tournament *tournament);

// Before the first match: notes who is spectating anyway.
void watchers_begin(const Tournament *tournament);

// Puts everyone back on the main stage, and all but those into play.
void watchers_end(const Tournament *tournament);

// For a player's own command, while a tournament runs. Returns whether the rules should get it; if
// not, the player has been told why, or has been called back to their game.
bool watchers_allow_command(Roster *roster, const Game *game, Command command);
