#include "server/config/rotation.h"

#include "server/config/shipped_maps.h"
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

RotationNames rotation_names_of_one(const char *name_or_path) {
    RotationNames names = {0};
    snprintf(names.first, sizeof names.first, "%s", name_or_path);
    return names;
}

static bool names_no_map(const ServerConfig *config) {
    return config->map[0] == '\0' && !config_has_rotation(config);
}

RotationNames rotation_names_of_config(const ServerConfig *config, const Mode *mode) {
    RotationNames names =
        rotation_names_of_one(names_no_map(config) ? mode->default_map : config->map);
    memcpy(names.list, config->rotation, sizeof names.list);
    return names;
}

// Takes the next MAP or MAP:CHANGES of a list. A file's name may have a colon too.
static bool take_entry(const char **list, char name[PATH_SIZE], RuleChanges *changes,
                       Error *error) {
    const size_t length = strcspn(*list, ",");
    snprintf(name, PATH_SIZE, "%.*s", (int)length, *list);
    *list += length + ((*list)[length] == ',');
    text_trim(name);
    *changes = (RuleChanges){0};
    char *colon = strrchr(name, ':');
    char path[PATH_SIZE];
    if (colon == NULL || (path_expand_home(name, path, error) && file_exists(path))) {
        return true;
    }
    if (strlen(colon) > sizeof changes->text) {
        return FAIL(error, "%s: what follows the colon is over the limit of %zu bytes", name,
                    sizeof changes->text - 1);
    }
    memcpy(changes->text, colon + 1, strlen(colon));
    *colon = '\0';
    text_trim(name);
    return name[0] != '\0' || FAIL(error, "give a map before \":%s\"", changes->text);
}

bool rotation_names_of_mods(const ServerConfig *config, const ModLibrary *library,
                            RotationNames *names, Error *error) {
    NameList all = config->mods;
    bool done = true;
    for (const char *rest = config->rotation; done && *rest != '\0';) {
        char map[PATH_SIZE];
        RuleChanges changes;
        done = take_entry(&rest, map, &changes, error) &&
               name_list_split(&all, changes.text, '+', error);
    }
    *names = (RotationNames){0};
    memcpy(names->data_folder, config_content_folder(config), sizeof names->data_folder);
    FOR_EACH_NAME (name, all) {
        if (mode_named(name) == NULL && mod_library_find(library, name) == NULL) {
            done = done && name_list_add(&names->mods, name, error);
        }
    }
    return done;
}

static bool add_map(Rotation *rotation, const char *name, const RuleChanges *changes,
                    Error *error) {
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
        rotation->changes[rotation->count] = *changes;
        rotation->maps[rotation->count++] = map;
    }
    return map != NULL;
}

bool rotation_read(Rotation *rotation, const RotationNames *names, Error *error) {
    *rotation = (Rotation){0};
    RuleChanges changes = {0};
    bool loaded = mod_library_read(&rotation->mods, &names->mods, names->data_folder, error) &&
                  (names->first[0] == '\0' || add_map(rotation, names->first, &changes, error));
    for (const char *rest = names->list; loaded && *rest != '\0';) {
        char name[PATH_SIZE];
        loaded = take_entry(&rest, name, &changes, error) &&
                 (name[0] == '\0' || add_map(rotation, name, &changes, error));
    }
    return loaded && (rotation->count + rotation->mods.count > 0 || FAIL(error, "which map?"));
}

const char *missing_requirement_text(const Mode *mode, const Map *map) {
    static const char *const TEXTS[] = {[REQUIREMENT_FLAGS] = "a red and a blue flag",
                                        [REQUIREMENT_RACE_TILES] =
                                            "a start and a finish, or freeze tiles",
                                        [REQUIREMENT_LESSONS] = "the tutorial's map"};
    return TEXTS[mode_missing_requirement(mode, map)];
}

bool map_check_mode(const Map *map, const Mode *mode, Error *error) {
    return mode_fits(mode, map) || FAIL(error, "%s: %s needs %s", map->name, mode->title,
                                        missing_requirement_text(mode, map));
}

bool map_check_rules(const Map *map, const ModLibrary *mods, const ServerConfig *config,
                     const RuleChanges *changes, Error *error) {
    Ruleset ruleset;
    return ruleset_make(&ruleset, mods, config, changes->text, map, error) &&
           map_check_mode(map, ruleset.mode, error);
}

bool rotation_check_rules(const Rotation *rotation, const ModLibrary *mods,
                          const ServerConfig *config, Error *error) {
    for (int32_t i = 0; i < rotation->count; i++) {
        if (!map_check_rules(rotation->maps[i], mods, config, &rotation->changes[i], error)) {
            return false;
        }
    }
    return true;
}

Ruleset rotation_ruleset(const Rotation *rotation, const ServerConfig *config,
                         const RuleChanges *changes, const Map *map) {
    Ruleset ruleset;
    Error error;
    const bool made = ruleset_make(&ruleset, &rotation->mods, config, changes->text, map, &error);
    assert(made);
    return ruleset;
}

// The mods come first, since one may choose the mode, and the mode the map.
static bool load_mods(ModLibrary *mods, const ServerConfig *config, Ruleset *ruleset,
                      Error *error) {
    RotationNames names;
    if (!rotation_names_of_mods(config, mods, &names, error) ||
        !mod_library_read(mods, &names.mods, names.data_folder, error)) {
        return false;
    }
    mod_library_add_shipped(mods);
    return ruleset_make(ruleset, mods, config, "", NULL, error);
}

bool rotation_load(Rotation *rotation, const ServerConfig *config, Error *error) {
    *rotation = (Rotation){0};
    ModLibrary mods = {0};
    Ruleset ruleset;
    bool loaded = load_mods(&mods, config, &ruleset, error);
    if (loaded) {
        RotationNames names = rotation_names_of_config(config, ruleset.mode);
        if (config->vary_maps && names_no_map(config)) {
            shipped_maps_pick(ruleset.mode, (MapRanking){config->bots, config->start.seed},
                              config->start.last_map, names.first);
        }
        loaded = rotation_read(rotation, &names, error) &&
                 rotation_check_rules(rotation, &mods, config, error);
    }
    rotation->mods = mods;
    if (!loaded) {
        rotation_release(rotation);
    }
    return loaded;
}

void rotation_release(Rotation *rotation) {
    mod_library_release(&rotation->mods);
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
