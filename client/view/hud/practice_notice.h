// Says that a race is practice, with the keys for it and the way back to real laps. In a real lap
// it offers a frozen tee the rescue.
#pragma once

#include "client/view/hud/hud_context.h"

// In practice it shows even if it is hidden, so that nobody takes such a lap for a real one.
void practice_notice_draw(const HudContext *hud, Rect place);
