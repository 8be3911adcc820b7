// A map as it is downloaded and cached.
#pragma once

#include "shared/map/map.h"
#include "shared/net/protocol/package.h"

Digest map_digest(const Map *map);

Package map_package_make(const Map *map);

// Fails unless the data is a playable map with that digest.
Map *map_package_open(const Package *package, Error *error);
