// Tunings that differ for single players. Server and clients keep the same table, so prediction
// stays exact.
#pragma once

#include "shared/sim/tuning.h"

enum { TUNING_UNSET = -1 }; // the player has the common value

typedef struct {
    PlayerId player;
    TuningId id;
    int32_t value; // within its limits, or TUNING_UNSET
} PlayerTuning;

// Large, and it points into itself: keep it on the heap. Zero it, and then set the common tunings.
typedef struct {
    Tunings common;
    Rules rules;                               // copy these into a World; they lead to the rest
    int32_t stored[MAX_PLAYERS][TUNING_COUNT]; // each value less TUNING_UNSET
    IdSet tuned;                               // players who have any
    uint32_t revisions[MAX_PLAYERS];           // each rises when the player's change
    Rules own_rules[MAX_PLAYERS];
    const Rules *of_player[MAX_PLAYERS];
} PlayerTunings;

// Whether a player can have their own. The others concern the match, or two tees at once.
bool tuning_is_per_player(TuningId id);

// Copy `rules` again after this.
void player_tunings_set_common(PlayerTunings *table, const Tunings *common);

void player_tunings_set(PlayerTunings *table, PlayerTuning change);
void player_tunings_clear(PlayerTunings *table, PlayerId player);

static inline int32_t player_tunings_get(const PlayerTunings *table, PlayerId player, TuningId id) {
    return table->stored[player][id] + TUNING_UNSET;
}
