// Gives the design the animations of the tiles that it draws.
#pragma once

#include "shared/map/tiled/tiled_reader.h"

// Call it after the last layer, so that frames take only the images that are left over. A tile
// whose animation cannot be read is drawn still, and listed as unsupported.
void tiled_read_animations(TiledReader *reader);
