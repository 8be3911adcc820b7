// Says that the match is paused and by whom, and counts down to its resuming.
#pragma once

#include "client/view/hud/hud_context.h"

void pause_notice_draw(const HudContext *hud);
