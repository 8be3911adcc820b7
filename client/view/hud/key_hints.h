// The player's key bindings: a few hints for newcomers, and the full list.
#pragma once

#include "client/view/hud/hud_context.h"

void key_hints_draw(const HudContext *hud, Rect place);
void key_list_draw(const HudContext *hud, Rect place);

// 0 unless the hints are showing.
float key_hints_opacity(const HudContext *hud);
