// The HUD: everything drawn over the world during a match. Every `_draw` function in this folder
// appends to a painter's draw list. An item stays within its `place`, which is in UI units.
#pragma once

#include "client/view/hud/hud_context.h"

void hud_draw(const HudContext *hud);

// What the players of a split screen share. The layout is from hud_layout_split_bar.
void hud_draw_split_bar(const HudContext *hud);

// Fills a viewport that has no player in it.
void hud_draw_empty_viewport(const UiPainter *painter, const char *text);
