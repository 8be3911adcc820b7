// Tells the player that they carry the flag, and what to do with it.
#pragma once

#include "client/view/hud/hud_context.h"

void carried_flag_draw(const HudContext *hud, Rect place);
