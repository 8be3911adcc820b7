// What the shots of all weapons share.
#pragma once

#include "shared/sim/step.h"

// The tee's next shot, still at its centre.
Projectile shot_from_tee(const TeeStep *context);

// A hit by `shot` that came from `source`.
Hit shot_hit(const Rules *rules, const Projectile *shot, PlayerId victim, Vec source);
