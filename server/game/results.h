// What follows a match's results. Normally the people on the stage vote for a rematch or a map, and
// the rotation moves on. A tournament switches both off, and decides for itself.
//
// A stage stays in PHASE_RESULTS until its timer runs out, and then starts a new match.
#pragma once

#include "server/game/game.h"

// While `managed`, no stage has a rematch or map vote, and the rotation stays on this map. The kill
// replay, the podium and the standings still show. It lasts through a change of map.
void results_set_managed(Game *game, bool managed);

// Shortens or lengthens a stage's results; 0 ends them in the next step. To hold them, call it each
// tick with a second or so. It does nothing in another phase.
void results_set_time_left(Game *game, StageId stage, int32_t steps);

// The rotation does not move on after the results that the main stage now shows.
void results_stay_on_map(Game *game);
