// The near way: gets a tee to a goal by rehearsing manoeuvres with the real rules, and keeping the
// one that gets furthest along the route alive.
#pragma once

#include "server/bots/bot_context.h"
#include "server/bots/move_plan.h"

enum { MAX_OBSTACLES = 6 };

// Something to keep away from. Speeds are in units a step.
typedef struct {
    Vec2d place, velocity;
    double fall, radius;
    double cost; // of each step spent touching it, in tiles
    bool blocks; // it stops a tee that runs into it
} Obstacle;

typedef struct {
    int32_t count;
    Obstacle items[MAX_OBSTACLES];
} Obstacles;

typedef struct {
    Vec2d goal;
    double radius;              // within which it is reached
    const Obstacles *obstacles; // may be NULL
    bool fighting;              // hooking takes the aim off the foe, and setbacks prove nothing
    bool hook_taken;            // it is to be used only to save the tee's life
} MoveTarget;

// A zeroed one is ready.
typedef struct {
    Pathfinder route;
    MovePlan plan;
    bool active;       // there is a route and a manoeuvre
    bool stale;        // the manoeuvre was chosen before this route was known
    bool endangered;   // the best manoeuvre found may end in death
    bool swinging;     // it holds the hook key
    Vec expected;      // where the manoeuvre puts the tee next
    double least_cost; // reached on this route
    Vec2d furthest;    // where that was
    int32_t stalled;   // steps since then
    int32_t failures;  // times that the way to this goal has failed
    int64_t penalties_until;
} LocalPlanner;

void local_planner_release(LocalPlanner *planner);

// Call when the tee has been put somewhere new.
void local_planner_reset(LocalPlanner *planner);

// Sets move, jump and hook for this step. If it fires the hook it aims too, and returns true.
bool local_planner_update(LocalPlanner *planner, const BotContext *me, const MoveTarget *course,
                          Input *input);
