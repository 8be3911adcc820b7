// Which weapon suits which fight.
#pragma once

#include "server/bots/bot_context.h"

// Whether the tee has a loaded shotgun, grenade launcher or laser, or is the ninja.
bool weapon_choice_is_well_armed(const Inventory *arms);

// The best weapon against a foe at `foe`; the one in hand if no other is of more use.
Weapon weapon_choice_best(const BotContext *me, Vec2d foe, bool may_pull);

// The distance from which the tee's weapons do best.
double weapon_choice_best_range(const BotContext *me);
