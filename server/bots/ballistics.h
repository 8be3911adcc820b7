// Aims a weapon so that its shot intercepts a moving tee.
#pragma once

#include "server/bots/perception.h"

typedef struct {
    bool in_range;
    double angle;  // radians
    double flight; // steps
    Vec2d intercept;
} FiringSolution;

// Where the bot expects a tee to be, that many steps after it saw it.
Vec2d ballistics_predict(const BotContext *bot, const Sighting *sighting, double steps);

// The low arc, or a straight line for a weapon without projectiles. `sighting` is as old as the
// bot's reaction time.
FiringSolution ballistics_solve(const BotContext *bot, Weapon weapon, const Sighting *sighting);

// Whether the shot would get there, or for a grenade near enough, before it meets a wall.
bool ballistics_is_clear(const BotContext *bot, Weapon weapon, const FiringSolution *solution);
