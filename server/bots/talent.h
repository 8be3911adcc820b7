// What tells the skills apart. Times are in steps and angles in radians.
#pragma once

#include "bots/bots.h"

enum { SLOWEST_REACTION = 31 };

typedef struct {
    const char *name;
    int32_t reaction; // the age of what it knows about its foe
    double wobble;    // the most that its aim strays
    double turning;   // the share of the way to its mark that the aim covers in a step
    double lead;      // how much of a foe's motion it allows for
    int32_t click;    // the least time between two shots
    int32_t pause;    // the most that it adds to a weapon's reload
    int32_t hook_gap; // the mean time between hooks at a foe
    double hook_cost; // the progress, in tiles, that a swing must gain to be worth making
    double dawdling;  // the chance, each time it takes stock on foot, that it stops a while
    bool dodges;      // keeps out of the way of grenades
} Talent;

const Talent *talent_of(Skill skill);
