// Over the weapon bar during a tournament: the match on screen, and whom the player plays next.
#pragma once

#include "client/view/hud/hud_context.h"

void tournament_bar_draw(const HudContext *hud, Rect weapon_bar);
