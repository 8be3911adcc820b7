// A plan for the movement keys over about a second. Times are steps from now.
#pragma once

#include "server/bots/pathfinder.h"

#include "server/bots/bot_context.h"
#include "shared/base/hash.h"
#include "shared/sim/state.h"

enum {
    MOVE_PLAN_STEPS = 56,
    MOVE_PLAN_PAST = -1,
    MOVE_PLAN_NEVER = 1 << 20,
};

typedef struct {
    int32_t from, until;
    Angle aim;
} HookWindow;

// The direction is `moves[0]` until `turns[0]`, then `moves[1]` until `turns[1]`, then the path's.
typedef struct {
    int32_t moves[2], turns[2];
    int32_t jumps[2];
    HookWindow hooks[2]; // the second takes over from the first
} MovePlan;

// Follows the path on foot.
MovePlan move_plan_walk(void);

// A random one that suits the tee's surroundings.
MovePlan move_plan_random(const NavGrid *grid, const Tee *tee, Random *random);

// `base` with one part changed at random.
MovePlan move_plan_mutate(MovePlan base, const NavGrid *grid, const Tee *tee, Random *random);

// Shifts the plan's times by one step.
void move_plan_advance(MovePlan *plan);

// The steps until the hook is next fired, or MOVE_PLAN_NEVER. Sets `aim` if it will be.
int32_t move_plan_next_hook(const MovePlan *plan, Angle *aim);

// Sets the movement keys for step `time`, and on firing the hook the aim. Returns whether it fires.
bool move_plan_input(const MovePlan *plan, int32_t time, const Pathfinder *pathfinder,
                     const BotContext *bot, const Tee *tee, Input *input);
