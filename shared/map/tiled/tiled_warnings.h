// Finds what a map's maker meant to set and the game would ignore, such as a misspelt property, and
// lists it as unsupported. `types` is from tiled_types_create.
#pragma once

#include "shared/map/map.h"
#include "shared/map/tiled/tiled_project.h"

typedef struct {
    char text[96];
} TiledHint;

// `; the nearest is "spawn"` if `typed` looks like a misspelt class of objects, and otherwise "".
TiledHint tiled_type_hint(const cJSON *types, const char *typed);

// `item` is a map, layer, tile or object of that class, which may be NULL. A property that is
// unlike any of its members is the maker's own. `place` starts each note.
void tiled_check_spelling(Map *map, const cJSON *class, const cJSON *item, const char *place);

// The same for the map's properties that hold a tune zone's number, which no class can list.
void tiled_check_zone_spelling(Map *map, const cJSON *root);

// Sets "is_changed" on each member to which the project gives another default. A map plays the same
// wherever it is copied, so those defaults are not used.
void tiled_find_changed_defaults(cJSON *types, const TiledProject *project);
