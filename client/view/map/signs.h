// A map's signs: wooden boards with their text wrapped to fit.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/platform/graphics/font.h"
#include "shared/map/map.h"

void signs_draw(Canvas *canvas, Font *font, const Map *map, const Camera *camera);
