// The hammer and the ninja's dash.
#pragma once

#include "shared/sim/step.h"

void hammer_fire(const TeeStep *context);
void ninja_fire(const TeeStep *context);

// Moves a dashing tee, in place of movement_move, and hits the tees on its way.
void ninja_dash(const TeeStep *context);
