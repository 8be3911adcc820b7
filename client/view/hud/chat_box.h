// The chat log, and the line being typed.
#pragma once

#include "client/view/hud/hud_context.h"

void chat_box_draw(const HudContext *hud, Rect place);
