// Where a bot wants to go: the most appealing of a pickup, a fight, a flag and a look around.
#pragma once

#include "server/bots/perception.h"

typedef enum {
    GOAL_NONE,
    GOAL_ROAM,
    GOAL_PICKUP, // a pickup
    GOAL_CHARGE, // straight at a foe, or its trail
    GOAL_CIRCLE, // from spot to spot around a foe
    GOAL_FLAG,
    GOAL_GUARD, // from spot to spot around a stand or a carrier
    GOAL_BREAK, // a rest, or a way out of a rut; nothing interrupts it
} GoalKind;

// A zeroed one is ready. Times are steps on the situation's clock.
typedef struct {
    GoalKind kind;
    Vec2d goal;
    double radius;
    int32_t pickup;
    int64_t until; // a spot that was picked at random is kept till then
    Vec2d rut;     // where the tee has been hanging around
    int64_t rut_since;
    int64_t shunned_until[MAP_MAX_PICKUPS]; // those that it failed to reach
} Goal;

// Call when the tee has been put somewhere new.
void goal_reset(Goal *errand, const BotContext *me);

// Call in every step while the tee lives. `failed` says that the goal cannot be reached.
void goal_update(Goal *errand, const BotContext *me, Perception *perception, bool failed);
