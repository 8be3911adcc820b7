// Calls a tournament's matches, plays their games on stages, and enters the results.
#pragma once

#include "server/tournament/tournament_state.h"

// Call once a tick while the tournament runs.
void live_matches_update(Tournament *tournament);

// Ends a match's present game without a result. If the match is open, it is called again.
void live_matches_cancel(Tournament *tournament, int32_t match);

// Logs a decided match, and tells everyone.
void live_matches_announce_result(const Tournament *tournament, int32_t index);
