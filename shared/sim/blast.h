// How an explosion fades with distance.
#pragma once

#include "shared/sim/tuning.h"

// From RATIO_ONE in the core, to 0 at the radius and beyond.
Ratio blast_strength(const Rules *rules, Fixed distance);

// The push on a tee at `offset` from the centre, at that strength.
Vec blast_knock(const Rules *rules, Vec offset, Ratio strength);

// The same by DDNet's rule, which drops a weak push.
Vec blast_push(const Rules *rules, Vec offset);
