// The tutorial's card at the top of the view: the progress, what to do now, and any help.
#pragma once

#include "client/view/hud/hud_context.h"

// It is as high as its text needs.
void lesson_card_draw(const HudContext *hud, Rect place);
