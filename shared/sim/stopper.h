// Stoppers and doors: cells that cancel a tee's motion into them, and stop nothing else.
#pragma once

#include "shared/sim/step.h"

// The part of `travel` that they allow. It zeroes the velocity that they stop.
Vec stoppers_limit(const TeeStep *context, Vec travel);

// Whether the tee stands on one.
bool stoppers_are_ground(const TeeStep *context);
