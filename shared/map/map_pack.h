// A whole map as bytes, design and images included, for download and the cache. The form is
// versioned, holds no paths, and is the same on every machine for the same map.
// Release every Bytes with free(bytes.data).
#pragma once

#include "shared/map/map.h"

// No map within the limits packs to more, compressed or not.
enum { PACK_MAX_BYTES = 512 << 20 };

Bytes map_pack(const Map *map);

// `data` is untrusted. The result is playable and within every limit.
Map *map_unpack(const uint8_t *data, size_t size, Error *error);

// Both only borrow `in`.
Bytes pack_compress(Bytes in);
bool pack_decompress(Bytes in, size_t limit, Bytes *out, Error *error);
