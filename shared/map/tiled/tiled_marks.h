// Reads race marks, from tile layers and from objects.
#pragma once

#include "shared/map/tiled/tiled_reader.h"

bool tiled_read_race_layer(TiledReader *reader, const TiledLayer *layer, Error *error);
void tiled_paint_mark(TiledReader *reader, const TiledLayer *layer, uint32_t gid, int32_t column,
                      int32_t row);
void tiled_queue_marked_area(TiledReader *reader, MarkedArea area);
// For a map that has its grid, whose corner is at (left, top).
bool tiled_place_marks(const TiledReader *reader, double left, double top, Error *error);
