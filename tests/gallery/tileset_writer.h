// Writes Tiled's tileset, maps/hookline.tsj and maps/game.png. The first rows of the picture are
// assets/tileset.svg. Each tile below them is painted from its type and properties, as the game
// paints that mark. A kind of mark that has no tile gets the next id, so no tile ever moves.
#pragma once

#include "shared/base/error.h"

typedef enum { TILESET_REWRITE, TILESET_CHECK } TilesetAction;

// `root` holds `assets` and `maps`. TILESET_CHECK fails if a file is out of date.
bool tileset_update_files(const char *root, TilesetAction action, Error *error);
