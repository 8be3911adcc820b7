#include "client/storage/run_source.h"

#include "shared/map/map_load.h"
#include "shared/map/map_pack.h"
#include "shared/replay/run/run_file.h"

void run_source_release(RunSource *source) {
    run_destroy(source->run);
    map_destroy(source->map);
    *source = (RunSource){0};
}

static Map *unpack_map(const char *path, Error *error) {
    Bytes small;
    Bytes packed;
    if (!file_read(path, PACK_MAX_BYTES, &small, error)) {
        return NULL;
    }
    Map *map = NULL;
    if (pack_decompress(small, PACK_MAX_BYTES, &packed, error)) {
        map = map_unpack(packed.data, packed.size, error);
        free(packed.data);
    }
    free(small.data);
    if (map == NULL) {
        error_add_context(error, "%s", path);
    }
    return map;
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
    return unpack_map(path, error);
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
