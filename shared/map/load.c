#include "map/load.h"

#include "base/file.h"
#include "base/text.h"
#include "map/tiled.h"

#include <string.h>

static void name_of_file(const char *path, char name[MAP_NAME_SIZE]) {
    text_copy(name, MAP_NAME_SIZE, path_file_name(path));
    char *dot = strrchr(name, '.');
    if (dot != NULL && dot != name) {
        *dot = '\0';
    }
}

static bool check_playable(const Map *map, Error *error) {
    for (int32_t i = 0; i < map->spawns.count; i++) {
        const int32_t column = map->spawns.items[i].x / TILE_SIZE;
        const int32_t row = map->spawns.items[i].y / TILE_SIZE;
        if (map_tile(map, column, row) != TILE_AIR) {
            return FAIL(error, "the spawn at column %d, row %d is inside a %s tile", column, row,
                        tile_name(map_tile(map, column, row)));
        }
    }
    return map->spawns.count > 0 || FAIL(error, "the map has no spawn");
}

static Map *load_file(const char *path, Error *error) {
    cJSON *root = json_load(path, MAP_MAX_FILE_BYTES, error);
    if (root == NULL) {
        return NULL;
    }
    char name[MAP_NAME_SIZE];
    name_of_file(path, name);
    Map *map = tiled_read(root, name, error);
    cJSON_Delete(root);
    if (map == NULL || !check_playable(map, error)) {
        error_add_context(error, "%s", path);
        map_destroy(map);
        return NULL;
    }
    return map;
}

static bool find_shipped(const char *name, char path[PATH_SIZE]) {
    path_of_shipped(path, "maps/%s.tmj", name);
    return strchr(name, '/') == NULL && file_exists(path);
}

static void mention_map(const char *file, void *context) {
    Error *error = context;
    const char *dot = strrchr(file, '.');
    if (dot != NULL && text_equal(dot, ".tmj")) {
        text_append(error->text, sizeof error->text, " %.*s", (int)(dot - file), file);
    }
}

Map *map_load_shipped(const char *name, Error *error) {
    char path[PATH_SIZE];
    if (find_shipped(name, path)) {
        return load_file(path, error);
    }
    error_set(error, "there is no map \"%s\"; the shipped maps are:", name);
    path_of_shipped(path, "maps");
    folder_visit(path, mention_map, error);
    return NULL;
}

Map *map_load(const char *name_or_path, Error *error) {
    char path[PATH_SIZE];
    const bool is_path = strpbrk(name_or_path, "/.") != NULL || file_exists(name_or_path);
    if (is_path && !find_shipped(name_or_path, path)) {
        return load_file(name_or_path, error);
    }
    return map_load_shipped(name_or_path, error);
}
