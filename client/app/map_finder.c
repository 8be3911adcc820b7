#include "app/map_finder.h"

#include "map/load.h"
#include "server/rotation.h"

// Leaves *found alone if none has the hash.
static bool search_named(const ServerConfig *config, uint64_t hash, Map **found, Error *error) {
    Rotation rotation;
    if (!rotation_load(&rotation, config, error)) {
        return false;
    }
    for (int32_t i = 0; i < rotation.count && *found == NULL; i++) {
        if (map_hash(rotation.maps[i]) == hash) {
            *found = rotation.maps[i];
            rotation.maps[i] = NULL;
        }
    }
    rotation_release(&rotation);
    return true;
}

Map *map_find(const ServerConfig *config, const char *name, uint64_t hash, Error *error) {
    Map *map = NULL;
    const bool names_some = config->map != NULL || config->rotation != NULL;
    if (names_some && (!search_named(config, hash, &map, error) || map != NULL)) {
        return map;
    }
    map = map_load_shipped(name, error);
    if (map == NULL) {
        error_add_context(error, "give a copy of the server's map with --map");
    } else if (map_hash(map) != hash) {
        error_set(error, "the server's map \"%s\" differs from yours: give its file with --map",
                  name);
        map_destroy(map);
        map = NULL;
    }
    return map;
}
