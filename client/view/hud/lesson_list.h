// The tutorial's steps as a checklist, in place of the scoreboard.
#pragma once

#include "client/view/hud/hud_context.h"

void lesson_list_draw(const HudContext *hud, Rect place);
