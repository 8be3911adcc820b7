// What one bot thinks with in one step.
#pragma once

#include "server/bots/nav_grid.h"
#include "server/bots/skill_levels.h"

#include "shared/base/hash.h"
#include "shared/sim/single_tee_step.h"

// A bot takes stock once in this many steps. Bots take turns, so every step costs about the same.
enum { DECISION_PERIOD = 8 };

// The work that all bots together may still do in this step. It bounds the slowest step.
typedef struct {
    int32_t tiles;          // of route searches
    int32_t base_rollouts;  // rehearsals that each bot may make when it takes stock; never spent
    int32_t extra_rollouts; // beyond those
} BotBudget;

// A crowd thinks less deeply, so that its cost grows more slowly than its size.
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
static inline int64_t bot_context_random_step(const BotContext *me, Seconds least, Seconds most) {
    return me->now + steps_in(random_real(me->random, least, most));
}

// Where something thrown is after a while. Time is in steps, here and in its speeds.
static inline Vec2d ballistic_position(Vec2d from, Vec2d velocity, double fall, double time) {
    return (Vec2d){from.x + velocity.x * time, from.y + (velocity.y + fall * time / 2) * time};
}
