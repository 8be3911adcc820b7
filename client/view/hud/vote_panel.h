// The open vote: its question, the count so far and the keys that answer it.
#pragma once

#include "client/view/hud/hud_context.h"

void vote_panel_draw(const HudContext *hud, Rect place);
