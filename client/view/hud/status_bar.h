// Whether a demo is being recorded, and whose view this is or what the dummy does.
#pragma once

#include "client/view/hud/hud_context.h"

void status_bar_draw(const HudContext *hud, Rect place);
