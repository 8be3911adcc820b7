// Fades a HUD item while a tee or a flag is behind it.
#pragma once

#include "client/view/hud/hud_context.h"

// Start from a zeroed one.
typedef struct HudFade {
    float faded[HUD_ITEM_COUNT]; // from 0 to 1
    Seconds time, passed;        // of this frame, and since the last
} HudFade;

// Once a frame, before any item is drawn.
void hud_fade_advance(HudFade *fade, Seconds time);

float hud_fade_opacity(const HudFade *fade, HudItem item);

// After the item has been drawn, from `first_command` of the painter's list on. Only its panels
// count or, if it has none, all of `place`.
void hud_fade_update(const HudContext *hud, HudItem item, Rect place, int32_t first_command);
