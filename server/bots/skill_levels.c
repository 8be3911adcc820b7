#include "server/bots/skill_levels.h"

// clang-format off
static const SkillLevel TALENTS[SKILL_COUNT] = {
    // name     reaction wobble turning lead click pause hook_gap hook_cost dawdling dodges
    {"easy",    30,      0.40,  0.10,   0.3, 28,   80,   900,     4.0,      0.07,    false},
    {"normal",  18,      0.16,  0.22,   0.8, 14,   20,   360,     1.5,      0.015,   false},
    {"hard",    12,      0.04,  0.45,   1.0, 9,    3,    180,     0.7,      0.0,     true},
};
// clang-format on

const SkillLevel *skill_level_of(Skill skill) {
    return &TALENTS[skill];
}

const char *skill_name(Skill skill) {
    return skill_level_of(skill)->name;
}
