// Local planner: simulates candidate moves with the real rules, and picks the one that gets
// furthest along the path and survives.
#pragma once

#include "server/bots/bot_context.h"
#include "server/bots/move_plan.h"
#include "server/bots/move_target.h"

// A zeroed one is ready.
typedef struct {
    Pathfinder pathfinder;
    SharedPath *shared; // used instead, unless it is NULL
    MovePlan plan;
    bool active;       // there is a path and a plan
    bool stale;        // the plan was chosen before this path was known
    bool endangered;   // the best plan found may end in death
    bool swinging;     // it holds the hook key
    Vec expected;      // the tee's next position, according to the plan
    double least_cost; // reached on this path
    Vec2d furthest;    // where that was
    int32_t stalled;   // steps since then
    int32_t failures;  // how often the tee has got stuck on the way to this goal
    int64_t penalties_until;
} LocalPlanner;

void local_planner_release(LocalPlanner *planner);

// Call when the tee has spawned or teleported.
void local_planner_reset(LocalPlanner *planner);

// Sets move, jump and hook for this step. If it fires the hook it aims too, and returns true.
bool local_planner_update(LocalPlanner *planner, const BotContext *bot, const MoveTarget *target,
                          Input *input);
