// The latest kills, newest first. The player's own kills have a gold border, and their deaths a red
// plate. A place that is one row high has them side by side.
#pragma once

#include "client/view/hud/hud_context.h"

void kill_feed_draw(const HudContext *hud, Rect place);
