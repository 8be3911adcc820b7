// The words for a tournament's rounds, and for what a player in it does next.
#pragma once

#include "client/model/world/model.h"

typedef struct {
    char text[3 * ENTRANT_NAME_SIZE];
} TournamentText;

// Such as "Semi-final", "Third place" or "Round 2".
TournamentText tournament_round_text(const Bracket *bracket, int32_t match);

// Why it is on hold, or else empty.
const char *tournament_hold_text(const TournamentView *view);

// Whom the player plays now or next, or why they only watch. Empty unless it is running.
TournamentText tournament_player_text(const TournamentView *view, PlayerId id);
