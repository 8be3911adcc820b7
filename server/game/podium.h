// The places in a match that has just ended.
#pragma once

#include "shared/net/protocol/ending_messages.h"

typedef struct {
    int32_t count;
    PodiumEntry entries[MAX_PLAYERS];
} Placings;

// Everyone who played on the stage: the winners first, whatever their scores, and then by score.
// In a team mode the winning team shares first place, and all others the last.
void placings_find(Placings *placings, const State *state, StageId stage);

bool placings_is_winner(const State *state, PlayerId id);

// Fills in the entries: the winning team, or else the first three.
void podium_fill(PodiumMessage *podium, const Placings *placings, const State *state);
