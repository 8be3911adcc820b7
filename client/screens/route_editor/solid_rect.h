// A rectangle snapped to whole pixels, so that thin lines stay sharp. painter_panel smooths edges.
#pragma once

#include "client/ui/ui_painter.h"

void paint_solid_rect(const UiPainter *painter, Rect area, Colour colour);
