// Direction indicators: the crosshair, where damage came from, and flags that are out of view.
#pragma once

#include "client/view/hud/hud_context.h"

// With the hit marker.
void hud_crosshair_draw(const HudContext *hud);

// With the red border at low health.
void damage_indicators_draw(const HudContext *hud);

// Along the edge of `place`.
void flag_arrows_draw(const HudContext *hud, Rect place);
