// The player's health, armour and ammo.
#pragma once

#include "client/view/hud/hud_context.h"

void health_bar_draw(const HudContext *hud, Rect place);
