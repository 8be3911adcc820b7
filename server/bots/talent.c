#include "bots/talent.h"

// clang-format off
static const Talent TALENTS[SKILL_COUNT] = {
    // name     reaction wobble turning lead click pause hook_gap hook_cost dawdling dodges
    {"easy",    27,      0.30,  0.12,   0.5, 24,   45,   900,     4.0,      0.5,     false},
    {"normal",  18,      0.15,  0.22,   0.8, 14,   18,   360,     1.5,      0.15,    false},
    {"hard",    12,      0.05,  0.40,   1.0, 9,    4,    180,     0.7,      0.0,     true},
};
// clang-format on

const Talent *talent_of(Skill skill) {
    return &TALENTS[skill];
}

const char *skill_name(Skill skill) {
    return talent_of(skill)->name;
}
