// The large announcement in the upper middle: the phase of the match, or who killed the player.
#pragma once

#include "client/view/hud/hud_context.h"

void banner_draw(const HudContext *hud, Rect place);
