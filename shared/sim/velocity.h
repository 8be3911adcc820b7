// Limits on speed, and the move that a velocity gives.
#pragma once

#include "shared/sim/tuning.h"

// Adds `change`, but not past `limit` either way. Speed already past it is kept.
Fixed speed_add_clamped(Fixed speed, Fixed change, Fixed limit);

Vec velocity_clamped(const Rules *rules, Vec velocity);

// How far a tee with that velocity goes in a step, if nothing is in its way.
Vec velocity_to_move(const Rules *rules, Vec velocity);
