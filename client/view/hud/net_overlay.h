// Network statistics: ping, loss, interpolation delay and prediction corrections.
#pragma once

#include "client/view/hud/hud_context.h"

void net_overlay_draw(const HudContext *hud, Rect place);
