// The camera's mode and its keys. It takes the weapon bar's place while spectating.
#pragma once

#include "client/view/hud/hud_context.h"

void spectator_bar_draw(const HudContext *hud, Rect place);
