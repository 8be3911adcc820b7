// Speech bubbles. Each is below its tee, where it hides neither the name nor an emote.
#pragma once

#include "client/view/hud/hud_context.h"

void chat_bubbles_draw(const HudContext *hud);
