// The weapons that the player owns, with their keys and ammo.
#pragma once

#include "client/view/hud/hud_context.h"

void weapon_bar_draw(const HudContext *hud, Rect place);
