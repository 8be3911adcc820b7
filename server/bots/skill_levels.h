// What tells the skills apart. Times are in steps and angles in radians.
#pragma once

#include "server/bots/bots.h"

enum { SLOWEST_REACTION = 31 };

typedef struct {
    const char *name;
    int32_t reaction;          // the age of what it knows about its foe
    double aim_error;          // the most that its aim strays
    double turn_rate;          // the share of the way to its mark that the aim covers in a step
    double lead;               // how much of a foe's motion it allows for
    int32_t min_fire_interval; // the least time between two shots
    int32_t max_fire_delay;    // the most that it adds to a weapon's reload
    int32_t hook_gap;          // the mean time between hooks at a foe
    double hook_cost;          // the progress, in tiles, that a swing must gain to be worth making
    double idle_chance; // the chance, each time it takes stock on foot, that it stops a while
    bool dodges;        // keeps out of the way of grenades
} SkillLevel;

const SkillLevel *skill_level_of(Skill skill);
