// A map as it is downloaded and cached: packed, compressed and named by a digest.
#pragma once

#include "shared/base/file.h"
#include "shared/map/map.h"

// BLAKE2b of the packed map, so that a server cannot forge another map with the same digest.
typedef struct {
    uint8_t bytes[32];
} MapDigest;

typedef struct {
    MapDigest digest;
    Bytes data; // release it with free()
} MapPackage;

MapDigest map_digest(const Map *map);
bool map_digests_equal(MapDigest a, MapDigest b);

MapPackage map_package_make(const Map *map);

// Fails unless the data is a playable map with that digest.
Map *map_package_open(const MapPackage *package, Error *error);
