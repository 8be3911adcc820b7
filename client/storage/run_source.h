// Where a run and its map are, as plain data, so that any thread can load them.
#pragma once

#include "shared/base/file.h"
#include "shared/base/path.h"
#include "shared/replay/run/run.h"

// It owns the run and the map. A zeroed one is empty.
typedef struct {
    Run *run; // NULL if it is to be read from `run_path`
    Map *map; // NULL if it is shipped, or is to be read from `map_path`
    char run_path[PATH_SIZE];
    char map_path[PATH_SIZE]; // may be empty
} RunSource;

// Only needed for one that is never loaded.
void run_source_release(RunSource *source);

// Blocks on the disk, and empties the source. The caller owns the results. Fails only if the run
// cannot be read. If the run's version of the map is missing, `*map` is NULL and `error` says why.
bool run_source_load(RunSource *source, Run **run, Map **map, Error *error);
