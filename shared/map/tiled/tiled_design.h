// Reads the tile layers and image layers that are only drawn.
#pragma once

#include "shared/map/tiled/tiled_reader.h"

DesignLayer tiled_design_layer(const TiledReader *reader, const TiledLayer *layer,
                               DesignLayerKind kind);
bool tiled_read_tile_layer(TiledReader *reader, const TiledLayer *layer, Error *error);
bool tiled_read_image_layer(TiledReader *reader, const TiledLayer *layer, Error *error);
