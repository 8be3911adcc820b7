#include "server/bots/skill_levels.h"

static const SkillLevel SKILL_LEVELS[SKILL_COUNT] = {
    [SKILL_EASY] = {.name = "easy",
                    .reaction = 30,
                    .aim_error = 0.40,
                    .turn_rate = 0.10,
                    .lead = 0.3,
                    .min_fire_interval = 28,
                    .max_fire_delay = 80,
                    .hook_gap = 900,
                    .hook_cost = 4.0,
                    .idle_chance = 0.07,
                    .dodges = false},
    [SKILL_NORMAL] = {.name = "normal",
                      .reaction = 18,
                      .aim_error = 0.16,
                      .turn_rate = 0.22,
                      .lead = 0.8,
                      .min_fire_interval = 14,
                      .max_fire_delay = 20,
                      .hook_gap = 360,
                      .hook_cost = 1.5,
                      .idle_chance = 0.015,
                      .dodges = false},
    [SKILL_HARD] = {.name = "hard",
                    .reaction = 12,
                    .aim_error = 0.04,
                    .turn_rate = 0.45,
                    .lead = 1.0,
                    .min_fire_interval = 9,
                    .max_fire_delay = 3,
                    .hook_gap = 180,
                    .hook_cost = 0.7,
                    .idle_chance = 0.0,
                    .dodges = true},
};

const SkillLevel *skill_level_of(Skill skill) {
    return &SKILL_LEVELS[skill];
}

const char *skill_name(Skill skill) {
    return skill_level_of(skill)->name;
}
