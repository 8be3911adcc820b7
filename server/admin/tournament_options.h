// The options of the console's `tournament start`.
#pragma once

#include "server/game/roster.h"

// Without "with", everyone who is playing takes part. Teams that are not spelt out are drawn.
bool tournament_options_parse(const char *text, const Roster *roster, Game *game,
                              TournamentSetup *setup, Error *error);

// Appends the options that give that set-up.
void tournament_options_append(char *line, size_t size, const TournamentSetup *setup);
