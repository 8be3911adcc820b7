// Chooses where a bot goes: the pickup, fight, flag, order or place to roam to that has the highest
// utility.
#pragma once

#include "server/bots/bot_order.h"
#include "server/bots/perception.h"

typedef enum {
    GOAL_NONE,
    GOAL_ROAM,
    GOAL_PICKUP, // a pickup
    GOAL_CHARGE, // straight at an enemy, or where it was last seen
    GOAL_CIRCLE, // from spot to spot around an enemy
    GOAL_FLAG,
    GOAL_GUARD, // from spot to spot around a stand or a carrier
    GOAL_ORDER, // to the place of its order, and from spot to spot there
    GOAL_BREAK, // a rest, or a move away after being stuck; nothing interrupts it
} GoalKind;

// A zeroed one is ready. Times are steps, as in BotContext.now.
typedef struct {
    GoalKind kind;
    BotOrder order;
    Vec2d position;
    double radius;
    int32_t pickup;
    int64_t until;      // a spot that was picked at random is kept till then
    Vec2d stuck_origin; // a tee that stays near this point for long is stuck
    int64_t stuck_since;
    int64_t avoid_until[MAP_MAX_PICKUPS]; // for pickups that it failed to reach
} Goal;

// Call when the tee has spawned or teleported.
void goal_reset(Goal *goal, const BotContext *bot);

// Call in every step while the tee lives. `failed` says that the goal cannot be reached.
void goal_update(Goal *goal, const BotContext *bot, Perception *perception, bool failed);
