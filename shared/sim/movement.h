// Running, jumping and falling.
#pragma once

#include "shared/sim/step.h"

// Changes the velocity by gravity, jumps, steering and friction.
void movement_apply_input(const TeeStep *context);

// Moves the tee by its velocity, as far as walls, stoppers and other tees allow.
void movement_move(const TeeStep *context);
