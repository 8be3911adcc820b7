// A bot's goal in capture the flag.
#pragma once

#include "server/bots/bot_context.h"

typedef struct {
    double utility; // on the scale of goal.c; 0 if there is nothing to do
    Vec2d place;
    bool exact; // it must reach the exact position, rather than stay near it
} FlagGoal;

FlagGoal flag_goal_of(const BotContext *bot);
