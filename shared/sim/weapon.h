// Switching, reloading and firing. What a shot then does is in melee.c, projectile.c and beam.c.
#pragma once

#include "shared/sim/step.h"

void weapon_step(const TeeStep *context);
