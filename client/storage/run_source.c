#include "client/storage/run_source.h"

#include "shared/map/map_load.h"
#include "shared/replay/run/run_file.h"
#include "shared/replay/run/stored_map.h"

void run_source_release(RunSource *source) {
    run_destroy(source->run);
    map_destroy(source->map);
    *source = (RunSource){0};
}

static Map *load_map(const char *path, const Run *run, Error *error) {
    Map *shipped = map_load_shipped(run->map_name, error);
    if (shipped != NULL && map_hash(shipped) == run->map_hash) {
        return shipped;
    }
    map_destroy(shipped);
    if (path[0] == '\0' || !file_exists(path)) {
        error_set(error, "its version of the map %s is not here: race on it once", run->map_name);
        return NULL;
    }
    return stored_map_load(path, error);
}

bool run_source_load(RunSource *source, Run **run, Map **map, Error *error) {
    *run = source->run != NULL ? source->run : run_load(source->run_path, error);
    *map = NULL;
    if (*run == NULL) {
        run_source_release(source);
        return false;
    }
    *map = source->map != NULL ? source->map : load_map(source->map_path, *run, error);
    *source = (RunSource){0};
    return true;
}
