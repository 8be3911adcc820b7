// Match point: who is one kill, capture or round from the score limit.
#pragma once

#include "shared/sim/mode.h"

// The players on that stage who win with it; where there are teams, all of such a team. Nobody
// outside the match's play and countdowns, or if the first point wins anyway.
IdList match_point_players(const State *state, StageId id, const Rules *rules);
