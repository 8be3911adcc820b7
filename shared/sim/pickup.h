// Pickups: hearts, shields and weapons.
#pragma once

#include "shared/sim/commit_context.h"
#include "shared/sim/requests.h"
#include "shared/sim/tee_grid.h"

// Whether the map's pickup number `index` can be taken now.
bool pickup_is_available(const State *state, const Map *map, const Rules *rules, StageId stage,
                         int32_t index);

// A mod hides one by making it wait for longer than any round.
void pickup_hide(State *state, StageId stage, int32_t index);
bool pickup_is_hidden(const State *state, StageId stage, int32_t index);

// How long it is gone once taken.
int32_t pickup_respawn_steps(const Rules *rules, const Spot *pickup);

void pickups_reset(const CommitContext *commit, StageId stage);

// Gives pickups to the tees that touched them in this step; only to `only_to`, unless that is NULL.
void pickups_commit(const CommitContext *commit, const Requests *requests, const TeeGrid *old,
                    const IdSet *only_to);

// Instagib has no pickups, and a match with one weapon has none for weapons.
bool pickup_is_allowed(const Stage *stage, const Rules *rules, const Spot *pickup);
