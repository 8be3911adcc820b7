// The ending page's vote on the next match: a card for the rematch and for each map.
#pragma once

#include "client/screens/match/ending_state.h"
#include "client/screens/page.h"
#include "client/view/world/seat_context.h"

// Sets the `choice` of each EndingPlayer who chooses.
void next_match_cards_run(const PageContext *context, const SeatContext *seat_context, Rect area);
