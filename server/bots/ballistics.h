// Where to point a weapon so that its shot meets a moving tee.
#pragma once

#include "bots/eyes.h"

typedef struct {
    bool in_range;
    double angle;  // radians
    double flight; // steps
    Place meeting;
} Solution;

// Where the bot expects a tee to be, that many steps after it saw it.
Place ballistics_foresee(const Situation *me, const Sighting *sighting, double steps);

// The flat arc, or a straight line for a weapon without projectiles. `sighting` is as old as the
// bot's reaction time.
Solution ballistics_solve(const Situation *me, Weapon weapon, const Sighting *sighting);

// Whether the shot would get there, or for a grenade near enough, before it meets a wall.
bool ballistics_is_clear(const Situation *me, Weapon weapon, const Solution *solution);
