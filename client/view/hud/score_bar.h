// The match clock between the two leading scores, and a caption below it.
#pragma once

#include "client/view/hud/hud_context.h"

void score_bar_draw(const HudContext *hud, Rect place);
