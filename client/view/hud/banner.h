// The announcement at the top of the view: the phase of the match, the player's kill or death,
// match point, or what a mod announces.
#pragma once

#include "client/view/hud/hud_context.h"

void banner_draw(const HudContext *hud, Rect place);
