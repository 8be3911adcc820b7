// Writes tilesets. Each call adds a PNG file and its tileset, and gives the tileset's first GID.
#pragma once

#include "shared/map/tiled/tiled_writer.h"

// A tile for each Tile, in their order.
bool tiled_write_game_tileset(TiledWriter *writer, uint32_t *first_gid, Error *error);
// Only the first use of an image adds it. One that no installed game has gives 0.
bool tiled_write_image(TiledWriter *writer, int32_t image, TilesetKind kind, uint32_t *first_gid,
                       Error *error);
// One tile, which runs between a quad's four colours.
bool tiled_write_gradient(TiledWriter *writer, const DesignColour colours[4], uint32_t *gid,
                          Error *error);
