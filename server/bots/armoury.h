// Which weapon suits which fight.
#pragma once

#include "bots/situation.h"

// Whether the tee has a loaded shotgun, grenade launcher or laser, or is the ninja.
bool armoury_is_strong(const Arms *arms);

// The best weapon against a foe at `foe`; the one in hand if no other is of more use.
Weapon armoury_choose(const Situation *me, Place foe, bool may_pull);

// The distance from which the tee's weapons do best.
double armoury_best_range(const Situation *me);
