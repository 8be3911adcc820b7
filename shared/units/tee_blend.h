// Interpolates a tee between two consecutive steps, for drawing.
#pragma once

#include "shared/sim/state.h"
#include "shared/units/units.h"

typedef struct {
    Vec2d position;
    Vec2d hook_tip; // unless the hook is idle
    double aim;     // in radians
} TeeBlend;

// `fraction` runs from 0 at `old` to 1 at `next`. A tee that spawned or was teleported in the step
// is at its new position throughout.
TeeBlend tee_blend(const State *old, const State *next, PlayerId id, double fraction);
