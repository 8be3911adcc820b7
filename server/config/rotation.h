// The maps that a server plays in turn, and its mods. All are loaded at the start, so none can fail
// later.
#pragma once

#include "server/config/ruleset.h"
#include "shared/net/protocol/map_package.h"

// The index of a map that a vote or a command chose from outside the rotation.
enum { EXTRA_MAP = MAX_ROTATION };

// What one map changes of the config's mode and mods, as ruleset_make takes it.
typedef struct {
    char text[512];
} RuleChanges;

// What is kept beside a map. A zeroed one is for a map that was made in memory.
typedef struct {
    LIST(char) paths; // each ends in NUL: the map's own file, then its tilesets and images
    uint64_t loaded, last_seen; // change stamps of all those files
    bool faulty;                // its latest save could not be loaded
    Package package;
    uint64_t hash; // as map_hash
} MapFile;

typedef struct {
    Map *maps[EXTRA_MAP + 1];
    MapFile files[EXTRA_MAP + 1];
    RuleChanges changes[EXTRA_MAP + 1];
    RuleChanges current_changes; // those of the current map, until a command sets others
    ModLibrary mods;
    int32_t count;   // without the extra map
    int32_t current; // may be EXTRA_MAP
    int32_t turn;    // the last that was played, of the rotation's own
} Rotation;

// What to load: the map `first`, unless it is empty, then those of a list with commas, and mods.
typedef struct {
    char first[PATH_SIZE], list[PATH_SIZE];
    NameList mods;
    char data_folder[PATH_SIZE]; // for finding mods by name
} RotationNames;

// The config's maps; if it names none, the mode's own.
RotationNames rotation_names_of_config(const ServerConfig *config, const Mode *mode);
RotationNames rotation_names_of_one(const char *name_or_path);

// The mods that the config and its rotation name, and the library lacks.
bool rotation_names_of_mods(const ServerConfig *config, const ModLibrary *library,
                            RotationNames *names, Error *error);

// Release the rotation even if this fails. Its files' paths then say what was looked for.
bool rotation_read(Rotation *rotation, const RotationNames *names, Error *error);

// In words, such as "a red and a blue flag". The map must lack something.
const char *missing_requirement_text(const Mode *mode, const Map *map);

// Each fails if a map does not suit its mode. The last two also fail as ruleset_make does.
bool map_check_mode(const Map *map, const Mode *mode, Error *error);
bool map_check_rules(const Map *map, const ModLibrary *mods, const ServerConfig *config,
                     const RuleChanges *changes, Error *error);
bool rotation_check_rules(const Rotation *rotation, const ModLibrary *mods,
                          const ServerConfig *config, Error *error);

// As ruleset_make, for a config and changes that have been checked.
Ruleset rotation_ruleset(const Rotation *rotation, const ServerConfig *config,
                         const RuleChanges *changes, const Map *map);

// Reads and checks. If it fails there is nothing to release.
bool rotation_load(Rotation *rotation, const ServerConfig *config, Error *error);
void rotation_release(Rotation *rotation);

// Exchanges the map at `index` with the first of `other`.
void rotation_swap(Rotation *rotation, int32_t index, Rotation *other);

// The index of the map of that name, the extra one included; -1 if there is none.
int32_t rotation_find(const Rotation *rotation, const char *name);

// Fills in the package and the hash, if they are missing. It is slow for a large map.
void map_file_prepare(MapFile *file, const Map *map);

// Changes whenever one of the files is saved.
uint64_t map_file_stamp(const MapFile *file);
