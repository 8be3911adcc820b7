#include "server/config/rotation.h"

#include "shared/base/file.h"
#include "shared/base/hash.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/sim/mode.h"

#include <stdio.h>
#include <string.h>

uint64_t map_file_stamp(const MapFile *file) {
    uint64_t stamp = 0;
    for (int32_t at = 0; at < file->paths.count;
         at += (int32_t)strlen(&file->paths.items[at]) + 1) {
        stamp = hash_add(stamp, file_change_stamp(&file->paths.items[at]));
    }
    return stamp;
}

static void add_path(const char *path, void *context) {
    MapFile *file = context;
    const int32_t size = (int32_t)strlen(path) + 1;
    LIST_RESERVE(file->paths, file->paths.count + size);
    memcpy(&file->paths.items[file->paths.count], path, (size_t)size);
    file->paths.count += size;
    // Taken before the file is read, so that a save during the load is noticed.
    file->loaded = file->last_seen = hash_add(file->loaded, file_change_stamp(path));
}

void map_file_prepare(MapFile *file, const Map *map) {
    if (file->package.data.data == NULL) {
        file->package = map_package_make(map);
        file->hash = map_hash(map);
    }
}

MapNames map_names_of_one(const char *name_or_path) {
    MapNames names = {0};
    snprintf(names.first, sizeof names.first, "%s", name_or_path);
    return names;
}

MapNames map_names_of_config(const ServerConfig *config) {
    const bool names_none = config->map[0] == '\0' && !config_has_rotation(config);
    MapNames names =
        map_names_of_one(names_none ? mode_with_id(config->mode)->default_map : config->map);
    memcpy(names.list, config->rotation, sizeof names.list);
    return names;
}

static bool add_map(Rotation *rotation, const char *name, Error *error) {
    if (rotation->count == MAX_ROTATION) {
        return FAIL(error, "a rotation has at most %d maps", MAX_ROTATION);
    }
    char path[PATH_SIZE];
    MapFile *file = &rotation->files[rotation->count];
    Map *map = path_expand_home(name, path, error)
                   ? map_load_visiting(path, (FileVisitor){add_path, file}, error)
                   : NULL;
    if (map != NULL) {
        map_file_prepare(file, map);
        rotation->maps[rotation->count++] = map;
    }
    return map != NULL;
}

bool rotation_read(Rotation *rotation, const MapNames *names, Error *error) {
    *rotation = (Rotation){0};
    bool loaded = names->first[0] == '\0' || add_map(rotation, names->first, error);
    for (const char *rest = names->list; loaded && *rest != '\0';) {
        const size_t length = strcspn(rest, ",");
        char name[PATH_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)length, rest);
        text_trim(name);
        loaded = name[0] == '\0' || add_map(rotation, name, error);
        rest += length + (rest[length] == ',');
    }
    return loaded && (rotation->count > 0 || FAIL(error, "which map?"));
}

const char *missing_requirement_text(const Mode *mode, const Map *map) {
    static const char *const TEXTS[] = {[REQUIREMENT_FLAGS] = "a red and a blue flag",
                                        [REQUIREMENT_COURSE] = "a start and a finish"};
    return TEXTS[mode_missing_requirement(mode, map)];
}

bool map_check_mode(const Map *map, int32_t mode_id, Error *error) {
    const Mode *mode = mode_with_id(mode_id);
    return mode_fits(mode, map) || FAIL(error, "%s: the mode %s needs %s", map->name, mode->name,
                                        missing_requirement_text(mode, map));
}

bool rotation_check_mode(const Rotation *rotation, int32_t mode, Error *error) {
    for (int32_t i = 0; i < rotation->count; i++) {
        if (!map_check_mode(rotation->maps[i], mode, error)) {
            return false;
        }
    }
    return true;
}

bool rotation_load(Rotation *rotation, const ServerConfig *config, Error *error) {
    const MapNames names = map_names_of_config(config);
    const bool loaded = rotation_read(rotation, &names, error) &&
                        rotation_check_mode(rotation, config->mode, error);
    if (!loaded) {
        rotation_release(rotation);
    }
    return loaded;
}

void rotation_release(Rotation *rotation) {
    for (int32_t i = 0; i <= EXTRA_MAP; i++) {
        map_destroy(rotation->maps[i]);
        free(rotation->files[i].paths.items);
        free(rotation->files[i].package.data.data);
    }
    *rotation = (Rotation){0};
}

void rotation_swap(Rotation *rotation, int32_t index, Rotation *other) {
    Map *map = rotation->maps[index];
    const MapFile file = rotation->files[index];
    rotation->maps[index] = other->maps[0];
    rotation->files[index] = other->files[0];
    other->maps[0] = map;
    other->files[0] = file;
}

int32_t rotation_find(const Rotation *rotation, const char *name) {
    int32_t found = -1;
    for (int32_t i = 0; i <= EXTRA_MAP; i++) {
        const Map *map = rotation->maps[i];
        if (map != NULL && text_equal(map->name, name)) {
            return i;
        }
        found = map != NULL && found < 0 && text_equal_ignoring_case(map->name, name) ? i : found;
    }
    return found;
}
