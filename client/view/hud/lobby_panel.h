// The lobby on the HUD: who is here and who is ready, and how to get ready.
#pragma once

#include "client/view/hud/hud_context.h"

void lobby_panel_draw(const HudContext *hud, Rect place);

// In the banner's place.
void lobby_prompt_draw(const HudContext *hud, Rect place);
