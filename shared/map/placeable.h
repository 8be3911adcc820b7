// The things that a map maker can place, by the names that every map format is translated into.
#pragma once

#include "shared/map/map.h"

typedef enum {
    PLACEABLE_UNKNOWN,
    PLACEABLE_TILE,
    PLACEABLE_SPAWN,
    PLACEABLE_PICKUP,
    PLACEABLE_FLAG,
    PLACEABLE_MARK
} PlaceableKind;

typedef struct {
    PlaceableKind kind;
    Tile tile;
    Spot spot; // all but its position
    Mark mark; // all but its cell
} Placeable;

// "solid", "spawn_red", "grenade" and so on, in any letter case.
Placeable placeable_named(const char *name);

// A mark as it points once its tile has these CELL_ flips.
Mark mark_flipped(Mark mark, uint8_t flips);

// Each name that placeable_named knows, from index 0; NULL past the last.
const char *placeable_name_at(int32_t index);

// Puts a tile or a spot at a point in world units. Fails outside the map and past its limits.
bool placeable_add_to_map(Map *map, const Placeable *placeable, int32_t x, int32_t y, Error *error);
