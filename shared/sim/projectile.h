// Bullets, pellets and grenades.
#pragma once

#include "shared/sim/step.h"

// Where a pellet is at `age`, walls aside. At age 1 it is at the origin.
Vec projectile_position(const Rules *rules, const Projectile *projectile, int32_t pellet,
                        int32_t age);

void projectile_fire(const TeeStep *context);

// Also steps a beam that waits at a bounce. A projectile that ends is left without pellets.
void projectile_step(const StepContext *step, const Projectile *old, Projectile *next);
