// Applies the player's positions and sizes to the HUD's default layout.
#pragma once

#include "client/view/hud/hud_items.h"

// Every item stays within `area`. Those that show and have not been moved never overlap: an
// enlarged one pushes or narrows its neighbours, and grows only as far as that makes room.
void hud_arrange(Rect places[HUD_ITEM_COUNT], float scales[HUD_ITEM_COUNT], Rect area,
                 const Prefs *prefs);
