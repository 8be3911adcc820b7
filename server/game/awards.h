// Awards for a match that has just ended, from its statistics.
#pragma once

#include "server/game/podium.h"
#include "server/game/roster.h"

// Fills in the awards. Each has a least value, and is spread as docs/playing.md says.
void awards_fill(PodiumMessage *podium, const Placings *placings, const Roster *roster);
