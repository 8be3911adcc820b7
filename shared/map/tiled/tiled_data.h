// The tile numbers (GIDs) of a Tiled tile layer, however they were saved.
#pragma once

#include "shared/base/file.h"
#include "shared/base/json.h"

enum { GID_MASK = 0x0FFFFFFF }; // the bits above say how the tile is flipped

// In tiles. That of an infinite map's layer may start anywhere, and is empty if the layer is.
typedef struct {
    int32_t left, top, width, height;
} TileBox;

// The smallest box that holds both.
TileBox tile_box_join(TileBox a, TileBox b);

// Reads no tiles, so that the caller can refuse a layer that is too large.
bool tiled_measure_layer(const cJSON *layer, TileBox *box, Error *error);

// One number for each tile of the measured box, row by row; release them with free().
// `text` is what tiled_parse made `layer` from.
uint32_t *tiled_read_gids(Bytes text, const cJSON *layer, TileBox box, Error *error);

// Padding is optional, and white space may appear anywhere. Release the bytes with free().
bool tiled_decode_base64(const char *text, Bytes *bytes);

// CELL_FILLED and the flips.
uint8_t tiled_cell_flags(uint32_t gid);
