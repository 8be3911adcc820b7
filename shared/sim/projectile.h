// The path of a bullet, pellet or grenade.
#pragma once

#include "shared/sim/state.h"
#include "shared/sim/tuning.h"

// Where a pellet is at `age`, walls aside. At age 1 it is at the origin.
Vec projectile_position(const Rules *rules, const Projectile *projectile, int32_t pellet,
                        int32_t age);
