// Flags. A team's own flag marks where it scores; any other, a neutral one too, is there to take.
#pragma once

#include "shared/sim/state.h"

enum { NO_FLAG = -1 };

// The index of the flag that this player carries, or NO_FLAG.
int32_t flag_carried_by(const State *state, const Map *map, PlayerId id);
