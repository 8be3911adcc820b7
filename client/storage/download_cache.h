// What a client has without downloading it: the shipped maps, and a cache of earlier maps and mods.
// A cached file is named by its digest alone, so nothing that a server says becomes a path.
#pragma once

#include "shared/mod/mod.h"
#include "shared/net/protocol/map_package.h"

// `cache` is a folder, or NULL for none. Both return NULL if there is no such one.
Map *map_cache_find(const char *cache, const char *name, Digest digest);
Mod *mod_cache_find(const char *cache, Digest digest);

// Each makes room by removing the oldest files of its kind. A failure is only an alert: the package
// can be fetched again.
void map_cache_store(const char *cache, const Package *package);
void mod_cache_store(const char *cache, const Package *package);
