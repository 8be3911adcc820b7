// Writes race marks for Tiled.
#pragma once

#include "shared/map/tiled/tiled_writer.h"

// The marks, if there are any, as a layer of rectangles.
bool tiled_write_marks(TiledWriter *writer, const char *layer_name, Error *error);
