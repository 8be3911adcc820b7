// What the marks that a tee passes do to it. Outside a race, only springs and portals act.
#pragma once

#include "shared/sim/step.h"

// Applies every cell from `from` to the tee's position, up to a teleporter. Returns whether the tee
// survives them.
bool race_tiles_apply_along_move(const TeeStep *context, Vec from);
