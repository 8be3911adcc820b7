// Simulates a move plan with the real rules, and scores it.
#pragma once

#include "server/bots/bot_context.h"
#include "server/bots/move_plan.h"
#include "server/bots/move_target.h"

typedef struct {
    double cost; // about the tiles still to go, on average; risk and effort add to it
    double gain; // how much closer to the goal it ends, in tiles; infinite if it gets there
    bool deadly;
} RolloutScore;

// Stops early, with a cost of `to_beat` or more, once the plan cannot be cheaper than that.
RolloutScore rollout_score(const BotContext *bot, const MoveTarget *target,
                           const Pathfinder *pathfinder, const MovePlan *plan, double to_beat);
