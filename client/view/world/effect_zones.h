// The auras that a map's effect zones give a tee. They are cosmetic, so each client computes them
// itself.
#pragma once

#include "client/platform/graphics/geometry.h"
#include "shared/map/design.h"
#include "shared/sim/aura.h"

// Adds the lasting auras of the zones at `position`, later zones over earlier ones. Returns the
// last brief one among them, or AURA_NONE.
Aura effect_zones_apply(const Design *design, Vec2 position, Auras *auras);
