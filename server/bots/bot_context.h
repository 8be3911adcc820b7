// What one bot needs to choose its input for one step.
#pragma once

#include "server/bots/nav_grid.h"
#include "server/bots/shared_paths.h"
#include "server/bots/skill_levels.h"

#include "shared/base/hash.h"
#include "shared/sim/single_tee_step.h"

// A bot makes its decisions once in this many steps. Bots are staggered, so every step costs about
// the same.
enum { DECISION_PERIOD = 8 };

// The work that all bots together may still do in this step. It bounds the slowest step.
typedef struct {
    int32_t tiles;          // of path searches
    int32_t base_rollouts;  // for each bot on its decision step; never decremented
    int32_t extra_rollouts; // shared by all bots
} BotBudget;

// With more players each bot gets fewer rollouts, so the cost grows more slowly than their number.
static inline BotBudget bot_budget_for(int32_t players) {
    return (BotBudget){.tiles = 3000 + 25 * players,
                       .base_rollouts = CLAMP(512 / MAX(players, 1), 4, 8),
                       .extra_rollouts = 50 + players / 4};
}

typedef struct {
    const Rules *rules;
    NavGrid *grid;
    SingleTeeWorld *tee_world;
    BotBudget *budget;
    SharedPaths *shared_paths;
    const SkillLevel *skill;
    Random *random;
    int64_t now; // in steps
    bool is_decision_step;
    const State *state; // all of it; perception.h says what a bot may look at
    PlayerId id;
    const Player *player;
    const Tee *tee;
    Vec2d place; // of the tee
} BotContext;

static inline int32_t steps_in(Seconds duration) {
    return (int32_t)(duration * STEPS_PER_SECOND);
}

// A random step between two durations from now.
static inline int64_t bot_context_random_step(const BotContext *bot, Seconds least, Seconds most) {
    return bot->now + steps_in(random_real(bot->random, least, most));
}

// A position in free fall. Time is in steps, here and in the speeds.
static inline Vec2d ballistic_position(Vec2d from, Vec2d velocity, double fall, double time) {
    return (Vec2d){from.x + velocity.x * time, from.y + (velocity.y + fall * time / 2) * time};
}
