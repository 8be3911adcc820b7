// A racer's abilities, each with the picture of the mark that gave it.
#pragma once

#include "client/view/hud/hud_context.h"

void ability_bar_draw(const HudContext *hud, Rect place);
