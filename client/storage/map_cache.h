// The maps that a client has without downloading: the shipped ones, and a cache of earlier
// downloads. A cached file is named by its digest alone, so nothing that a server says becomes a
// path.
#pragma once

#include "shared/net/protocol/map_package.h"

// `cache` is a folder, or NULL for none. Returns NULL if there is no such map.
Map *map_cache_find(const char *cache, const char *name, MapDigest digest);

// Makes room by removing its own oldest files. A failure is only an alert: the map can be fetched
// again.
void map_cache_store(const char *cache, const MapPackage *package);
