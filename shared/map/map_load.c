#include "shared/map/map_load.h"

#include "shared/base/file.h"
#include "shared/base/folder.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/map/classic/classic.h"
#include "shared/map/classic/classic_art.h"
#include "shared/map/tiled/tiled.h"

#include <stdio.h>
#include <string.h>

const char *const MAP_EXTENSIONS[MAP_EXTENSION_COUNT] = {".tmj", ".tmx", ".map"};

bool path_is_map(const char *path) {
    for (int32_t i = 0; i < MAP_EXTENSION_COUNT; i++) {
        if (path_has_extension(path, MAP_EXTENSIONS[i])) {
            return true;
        }
    }
    return false;
}

static void name_of_file(const char *path, char name[MAP_NAME_SIZE]) {
    text_copy(name, MAP_NAME_SIZE, path_file_name(path));
    char *dot = strrchr(name, '.');
    if (dot != NULL && dot != name) {
        *dot = '\0';
    }
}

static void note_missing_theme(Map *map) {
    char theme[PATH_SIZE];
    path_of_shipped(theme, "assets/themes/%s", map->design.theme);
    if (map->design.theme[0] != '\0' && path_match_case(theme, theme, &(Error){""}) &&
        !file_exists(theme)) {
        map_note_unsupported(map, "theme \"%s\": there is none of that name", map->design.theme);
    }
}

static Map *load_file(const char *path, FileVisitor visitor, Error *error) {
    if (visitor.visit != NULL) {
        visitor.visit(path, visitor.context);
    }
    Bytes bytes;
    const size_t limit =
        path_has_extension(path, ".map") ? CLASSIC_MAX_FILE_BYTES : MAP_MAX_FILE_BYTES;
    if (!file_read(path, limit, &bytes, error)) {
        return NULL;
    }
    char name[MAP_NAME_SIZE];
    name_of_file(path, name);
    Map *map = bytes.size > MAP_MAX_FILE_BYTES || classic_has_signature(bytes.data, bytes.size)
                   ? classic_read(bytes.data, bytes.size, name, error)
                   : tiled_read(bytes, path, name, visitor, error);
    free(bytes.data);
    if (map == NULL || !map_check_playable(map, error)) {
        error_add_context(error, "%s", path);
        map_destroy(map);
        return NULL;
    }
    classic_art_embed(&map->design, path, visitor);
    note_missing_theme(map);
    return map;
}

static bool find_shipped(const char *name, char path[PATH_SIZE]) {
    path_of_shipped(path, "maps/%s.tmj", name);
    return strchr(name, '/') == NULL && path_match_case(path, path, &(Error){""}) &&
           file_exists(path);
}

static void append_map_name(const char *file, void *context) {
    Error *error = context;
    const char *dot = strrchr(file, '.');
    if (dot != NULL && text_equal(dot, ".tmj")) {
        text_append(error->text, sizeof error->text, " %.*s", (int)(dot - file), file);
    }
}

bool map_locate_shipped(const char *name, char path[PATH_SIZE], Error *error) {
    if (find_shipped(name, path)) {
        return true;
    }
    error_set(error, "there is no map \"%s\"; the shipped maps are:", name);
    path_of_shipped(path, "maps");
    folder_visit(path, append_map_name, error);
    return false;
}

bool map_locate(const char *name_or_path, char path[PATH_SIZE], Error *error) {
    if (strlen(name_or_path) >= PATH_SIZE) {
        return FAIL(error, "the map's path is too long");
    }
    // A file that is spelt exactly so wins over a shipped map that is not.
    if (find_shipped(name_or_path, path) &&
        (strncmp(path_file_name(path), name_or_path, strlen(name_or_path)) == 0 ||
         !file_exists(name_or_path))) {
        return true;
    }
    return path_match_case(name_or_path, path, error) &&
           (strpbrk(path, "/.") != NULL || file_exists(path) ||
            map_locate_shipped(name_or_path, path, error));
}

Map *map_load_shipped(const char *name, Error *error) {
    char path[PATH_SIZE];
    return map_locate_shipped(name, path, error) ? load_file(path, (FileVisitor){0}, error) : NULL;
}

Map *map_load_visiting(const char *name_or_path, FileVisitor visitor, Error *error) {
    char path[PATH_SIZE];
    return map_locate(name_or_path, path, error) ? load_file(path, visitor, error) : NULL;
}

Map *map_load(const char *name_or_path, Error *error) {
    return map_load_visiting(name_or_path, (FileVisitor){0}, error);
}
