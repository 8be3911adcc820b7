// The parameters of each skill level. Times are in steps and angles in radians.
#pragma once

#include "shared/base/common.h"

typedef enum { SKILL_EASY, SKILL_NORMAL, SKILL_HARD, SKILL_COUNT } Skill;

// "easy", "normal" or "hard".
const char *skill_name(Skill skill);

enum { SLOWEST_REACTION = 31 };

typedef struct {
    const char *name;
    int32_t reaction;          // the delay before it perceives its enemy's movement
    double aim_error;          // the maximum
    double turn_rate;          // the share of the angle to its target that the aim covers in a step
    double lead;               // how much of an enemy's motion it allows for
    int32_t min_fire_interval; // between two shots
    int32_t max_fire_delay;    // added to a weapon's reload time
    int32_t hook_gap;          // the mean time between hooks at an enemy
    double hook_cost;          // the progress, in tiles, that a swing must gain to be worth making
    double idle_chance;        // of stopping for a while, on each decision step on foot
    bool dodges;               // keeps out of the way of grenades
} SkillLevel;

const SkillLevel *skill_level_of(Skill skill);
