// The match clock between the two leading scores, and a caption below it.
#pragma once

#include "client/view/hud/hud_context.h"

void score_bar_draw(const HudContext *hud, Rect place);

// The caption and the mutators, where the layout gives them a place apart from the score.
void score_caption_draw(const HudContext *hud, Rect place);
