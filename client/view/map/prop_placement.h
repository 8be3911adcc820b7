// Where a theme's props go. It depends only on the map and the theme, and any tile can be asked
// about alone.
#pragma once

#include "client/view/map/shading.h"

typedef struct {
    Rect bounds;  // in the world
    int32_t size; // below PROP_SIZES
    bool mirrored;
} PlacedProp;

// How much larger than its picture a prop is at one of its sizes.
float prop_size_factor(const ThemeProp *prop, int32_t size);

// The tiles from which the prop could reach into `world`.
PixelRect prop_tiles_near(const ThemeProp *prop, Rect world);

// Whether the tile holds the theme's prop of that index, and if so, how.
bool prop_place(const TerrainPainter *painter, int32_t index, int32_t column, int32_t row,
                PlacedProp *placed);
