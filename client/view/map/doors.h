// A race map's doors, as laser beams in the colours of their switches.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/platform/graphics/font.h"
#include "shared/map/map.h"

// Those in view. A door whose switch is off is a faint dotted line.
void doors_draw(Canvas *canvas, Font *font, const Map *map, const Camera *camera,
                const bool is_on[MARK_NUMBERS]);
