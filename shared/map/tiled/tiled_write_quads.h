// Writes a quad layer for Tiled.
#pragma once

#include "shared/map/tiled/tiled_writer.h"

// The quads that are rectangles showing whole images, as layers of tile objects.
bool tiled_write_quads(TiledWriter *writer, const DesignLayer *layer, Error *error);
