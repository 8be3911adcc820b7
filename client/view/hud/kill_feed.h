// The latest kills, newest first.
#pragma once

#include "client/view/hud/hud_context.h"

void kill_feed_draw(const HudContext *hud, Rect place);
