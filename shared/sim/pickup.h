// Hearts, shields and weapons lying about.
#pragma once

#include "sim/state.h"
#include "sim/tuning.h"

// Whether the map's pickup number `index` lies there now.
bool pickup_is_there(const State *state, const Rules *rules, StageId stage, int32_t index);
