// Reads the game layer, and builds the map's grid and spots.
#pragma once

#include "shared/map/tiled/tiled_reader.h"

bool tiled_read_game_layer(TiledReader *reader, const TiledLayer *layer, Error *error);
void tiled_queue_placement(TiledReader *reader, Placement placement);
// Gives the map its grid and spots, and moves the design to match.
bool tiled_finish_game(TiledReader *reader, Error *error);
