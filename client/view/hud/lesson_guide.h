// The tutorial's pointers in the world: an arrow at where to go, and the aim that hits the target.
#pragma once

#include "client/view/hud/hud_context.h"

// An arrow to something out of view stays within `room`.
void lesson_guide_draw(const HudContext *hud, Rect room);
