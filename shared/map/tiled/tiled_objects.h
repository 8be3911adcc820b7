// Reads object layers: placeables, signs, effect zones, landmarks, the thumbnail marker and
// decorations.
#pragma once

#include "shared/map/tiled/tiled_reader.h"

bool tiled_read_object_layer(TiledReader *reader, const TiledLayer *layer, Error *error);
