// The hand on the mouse: aims, changes weapon, fires, and hooks foes.
#pragma once

#include "server/bots/perception.h"

// A zeroed one is ready. Times are steps on the situation's clock.
typedef struct {
    double error; // of the aim, in radians
    int64_t error_until;
    int64_t next_shot, next_pull, next_hook;
    int64_t hook_until; // it holds the hook key for a foe till then
} Combat;

// Whether the hook is out for a foe.
bool combat_is_using_hook(const Combat *combat, const BotContext *me);

// Finishes the input that the pilot has begun, except in a step in which the pilot aims.
void combat_update(Combat *combat, const BotContext *me, const Perception *perception,
                   const LocalPlanner *planner, Input *input);
