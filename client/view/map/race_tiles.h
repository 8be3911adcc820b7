// The still parts of freeze tiles and race marks, painted with the terrain. mark_renderer.h draws
// what moves or changes.
#pragma once

#include "client/view/map/shading.h"

// Whether the map has anything for these to paint.
bool race_tiles_present(const Map *map, MarkDisplay display);

// Whether a tile looks like open air, so that grass or snow may lie under it.
bool race_tiles_is_clear(const TerrainPainter *painter, int32_t column, int32_t row);

// The first goes behind the walls, and the second over them.
void race_tiles_paint_fields(const TerrainPainter *painter, int32_t column, int32_t row,
                             PixelRect area, Image *image);
void race_tiles_paint_walls(const TerrainPainter *painter, int32_t column, int32_t row,
                            PixelRect area, Image *image);

// As a still picture in a tile, for Tiled's tileset.
void race_tiles_paint_machine(const TerrainPainter *painter, const Mark *mark, int32_t column,
                              int32_t row, PixelRect area, Image *image);
