// Shows the ending's page over a match while its results are up. Unlike a menu it leaves the keys
// to the match, so the chat and the scoreboard work, and each local player has a cursor in the
// vote.
#pragma once

#include "client/screens/match/ending_state.h"
#include "client/screens/match/local_match.h"
#include "client/screens/page_runner.h"

void ending_overlay_release(EndingOverlay *overlay);

// Whether its page should run, unless a menu is open.
bool ending_overlay_shows(const LocalMatch *match);

void ending_overlay_load(EndingOverlay *overlay, const EventsPipe *pipe, const MatchInfo *info);

// In place of page_runner_run. The match gets the same events.
void ending_overlay_run(EndingOverlay *overlay, const InputPipe *pipe, LocalMatch *match,
                        const MatchInfo *info);
