// A map author's run, which is the file NAME.run beside the map's. Both functions block on the
// disk.
#pragma once

#include "shared/replay/run/run.h"

// `map_source` is as for map_load. NULL unless the run is there, and was made on the version of the
// map with that hash. The error is empty if there is no file, and otherwise says what is wrong.
Run *author_run_load(const char *map_source, uint64_t map_hash, Error *error);

// For a map that came from a server, and so has no file of its own.
typedef struct {
    char map_name[MAP_NAME_SIZE];
    uint64_t map_hash;
    // Borrowed; each may be NULL.
    const char *hosted_map; // as for map_load: that of the player's own server
    const char *data_folder;
} AuthorRunQuery;

// Looks beside the hosted map, and the shipped and the player's maps of that name. NULL if there is
// none.
Run *author_run_find(const AuthorRunQuery *query);
