// Plays a manoeuvre out with the real rules, and says how good it is.
#pragma once

#include "server/bots/local_planner.h"

typedef struct {
    double cost; // about the tiles still to go, on average; risk and effort add to it
    double gain; // how much closer to the goal it ends, in tiles; infinite if it gets there
    bool deadly;
} RolloutScore;

// Gives up, with a cost of `to_beat` or more, once the manoeuvre has no hope of being cheaper.
RolloutScore rollout_score(const BotContext *me, const MoveTarget *course, const Pathfinder *route,
                           const MovePlan *plan, double to_beat);
