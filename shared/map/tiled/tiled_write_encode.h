// The encodings that a Tiled map's files use. Release each result with free().
#pragma once

#include "shared/map/design.h"

Bytes encode_png(const DesignColour *pixels, int32_t width, int32_t height);

// A tile layer's "data": little-endian numbers, through zlib and base64.
char *encode_gids(const uint32_t *gids, int32_t count);
