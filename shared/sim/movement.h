// Limits on speed.
#pragma once

#include "sim/tuning.h"

// Adds `change`, but not past `limit` either way. Speed already past it is kept.
Fixed speed_toward_limit(Fixed speed, Fixed change, Fixed limit);

Vec speed_capped(const Rules *rules, Vec velocity);

// How far a tee with that velocity goes in a step, if nothing is in its way.
Vec travel_at(const Rules *rules, Vec velocity);
