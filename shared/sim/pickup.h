// Hearts, shields and weapons lying about.
#pragma once

#include "shared/sim/state.h"
#include "shared/sim/tuning.h"

// Whether the map's pickup number `index` lies there now.
bool pickup_is_available(const State *state, const Rules *rules, StageId stage, int32_t index);

// How long it is gone once taken.
int32_t pickup_respawn_steps(const Rules *rules, const Spot *pickup);
