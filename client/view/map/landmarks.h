// Paints a map's landmarks into the terrain's chunks. Only the part in a chunk is rasterised, so no
// frame pays for a whole picture.
#pragma once

#include "client/view/map/shading.h"

// Reads the pictures of the painter's map. A landmark that this build lacks is left out.
void landmarks_load(TerrainPainter *painter);
void landmarks_release(TerrainPainter *painter);

// `image` shows `area`. The first goes before the rock, and the second after it.
void landmarks_paint_behind(const TerrainPainter *painter, PixelRect area, Image *image);
void landmarks_paint_on_rock(const TerrainPainter *painter, PixelRect area, Image *image);

// Whether a prop with these bounds, in the world, would clutter a landmark.
bool landmarks_exclude_prop(const TerrainPainter *painter, Rect bounds);
