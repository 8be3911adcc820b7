// The hand on the mouse: aims, changes weapon, fires, and hooks foes.
#pragma once

#include "bots/eyes.h"

// A zeroed one is ready. Times are steps on the situation's clock.
typedef struct {
    double error; // of the aim, in radians
    int64_t error_until;
    int64_t next_shot, next_pull, next_hook;
    int64_t hook_until; // it holds the hook key for a foe till then
} Gunner;

// Whether the hook is out for a foe.
bool gunner_has_hook(const Gunner *gunner, const Situation *me);

// Finishes the input that the pilot has begun, except in a step in which the pilot aims.
void gunner_act(Gunner *gunner, const Situation *me, const Eyes *eyes, const Pilot *pilot,
                Input *input);
