// The layers of a classic map that decide how it plays.
#pragma once

#include "shared/map/classic/classic_layer.h"
#include "shared/map/map.h"

// If there are several, Teeworlds and DDNet use the last. NULL if there is none.
const ClassicLayer *classic_game_layer(const ClassicLayers *layers, LayerRole role);

// Reads them into `map`, which has the game layer's size. Only a damaged game layer fails: like
// DDNet, it goes on without any other. Call map_finalise after it.
bool classic_game_read(ClassicFile *file, const ClassicLayers *layers, Map *map, Error *error);
