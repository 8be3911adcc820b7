// The large announcement in the upper middle: the phase of the match, who killed the player, or
// what a mod announces.
#pragma once

#include "client/view/hud/hud_context.h"

void banner_draw(const HudContext *hud, Rect place);
