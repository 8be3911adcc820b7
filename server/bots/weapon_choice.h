// Chooses a bot's weapon by range and ammo.
#pragma once

#include "server/bots/bot_context.h"

// Whether the tee has a loaded shotgun, grenade launcher or laser, or is the ninja.
bool weapon_choice_is_well_armed(const Inventory *arms);

// The best weapon against an enemy at that position; the current one unless another is better.
Weapon weapon_choice_best(const BotContext *bot, Vec2d enemy, bool may_pull);

// The distance from which the tee's weapons do best.
double weapon_choice_best_range(const BotContext *bot);
