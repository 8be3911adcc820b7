// The screen outside a match: connecting, loading, or why the connection has closed.
#pragma once

#include "input/bindings.h"
#include "session/model.h"
#include "view/hud/pen.h"

// Fills the pen's area.
void doorway_draw(const Pen *pen, const Model *model, const char *destination,
                  const Bindings *bindings, const TeeSkin *mascot, Seconds time);
