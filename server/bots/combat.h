// A bot's combat: it aims, changes weapon, fires, and hooks enemies.
#pragma once

#include "server/bots/local_planner.h"
#include "server/bots/perception.h"

// A zeroed one is ready. Times are steps, as in BotContext.now.
typedef struct {
    double error; // of the aim, in radians
    int64_t error_until;
    int64_t next_shot, next_pull, next_hook;
    int64_t hook_until; // it holds the hook key for an enemy until then
} Combat;

// Whether the hook is being used on an enemy.
bool combat_is_using_hook(const Combat *combat, const BotContext *bot);

// Completes the input that the local planner has begun. Skip it in a step in which the planner
// aims.
void combat_update(Combat *combat, const BotContext *bot, const Perception *perception,
                   const LocalPlanner *planner, Input *input);
