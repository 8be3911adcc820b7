// The layers of a classic map that decide how it plays.
#pragma once

#include "shared/map/classic/classic_layer.h"
#include "shared/map/map.h"

// Adds the game layer, or one of DDNet's further ones after it, to a map of the game layer's size.
// Tiles that the rules lack are counted under `unsupported`.
bool classic_game_read(ClassicFile *file, const ClassicLayer *layer, Map *map, Error *error);
