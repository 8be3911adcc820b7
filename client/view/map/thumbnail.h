// A small image of a map, for lists.
#pragma once

#include "client/platform/graphics/image.h"
#include "shared/map/map.h"

// Draws the map around map_thumbnail_centre into a new image. It needs no window.
bool thumbnail_render(const Map *map, int32_t width, int32_t height, Image *image, Error *error);
