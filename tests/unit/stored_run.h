// Loads a run from the library at once, where the game would use a worker.
#pragma once

#include "client/storage/run_library.h"
#include "tests/support/check.h"

// The caller owns the run, and also `*map` unless `map` is NULL. That is NULL if there is none.
static inline Run *load_stored_run(RunLibrary *library, uint64_t map_hash, RunId id, Map **map) {
    RunSource source;
    Run *run = NULL;
    Map *loaded = NULL;
    Error error;
    require(run_library_find_source(library, map_hash, id, &source, &error));
    require(run_source_load(&source, &run, &loaded, &error));
    if (map != NULL) {
        *map = loaded;
    } else {
        map_destroy(loaded);
    }
    return run;
}
