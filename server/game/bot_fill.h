// Bots fill the main stage up to the configured number of players, and make room for people.
#pragma once

#include "server/game/roster.h"

// Adds or removes bots until the number is right.
void bot_fill_update(Roster *roster, Game *game, const ServerConfig *config);

// NOBODY if the server is full.
PlayerId bot_fill_add(Roster *roster, Game *game, const ServerConfig *config, const char *name,
                      Skill skill);

// Returns false if there was none. A running tournament's entrants stay.
bool bot_fill_remove_one(Roster *roster, Game *game);
