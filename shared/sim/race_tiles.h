// What a race map's marks and freeze tiles do to a tee. Only the race mode calls these.
#pragma once

#include "shared/sim/step.h"

void race_tiles_apply_speedup(const TeeStep *context);

// Applies the tiles of every cell from `from` to the tee's position, in order.
void race_tiles_apply_along_move(const TeeStep *context, Vec from);
