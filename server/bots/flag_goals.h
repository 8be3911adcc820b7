// What the flags ask of a bot.
#pragma once

#include "server/bots/bot_context.h"

typedef struct {
    double utility; // on the scale of goal.c; 0 if there is nothing to do
    Vec2d place;
    bool exact; // it must get to the very place, rather than stay around it
} FlagGoal;

FlagGoal flag_goal_of(const BotContext *me);
