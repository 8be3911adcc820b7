// Freeze: ice water where it lies in a basin, and clear ice elsewhere. Deep freeze is sharp
// crystal, and live freeze is round slush.
#pragma once

#include "client/view/map/mark_area.h"

MarkShader ice_shade, ice_shade_pool_bottom;

// Whether a freeze tile has walls at both ends of its row of freeze, and a floor under its column.
bool ice_is_water(const Map *map, int32_t column, int32_t row);

// Whether a tile has a teleporter with freeze right above it. It is painted as deep water.
bool ice_is_pool_bottom(const Map *map, int32_t column, int32_t row);
