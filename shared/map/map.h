// A map: the tiles, spots (spawns, pickups, flags) and marks that the rules use, and the design
// that is drawn.
#pragma once

#include "shared/map/design.h"
#include "shared/map/machine.h"
#include "shared/map/map_settings.h"
#include "shared/map/mark.h"
#include "shared/map/portal.h"

enum {
    TILE_SIZE = 32, // world units
    MAP_MAX_SIDE = 8192,
    MAP_MAX_AREA = 32 << 20, // in tiles
    MAP_MAX_FILE_BYTES = 64 << 20,
    MAP_MAX_SPAWNS = 1024,
    MAP_MAX_PICKUPS = 1024,
    MAP_MAX_FLAGS = 16,
    MAP_NAME_SIZE = 64,
    MAP_MAX_NOTES = 64,
    MAP_NOTE_SIZE = 200,
};

#define TUTORIAL_MAP "tutorial" // a map's name; menus never list it

typedef enum { TILE_AIR, TILE_SOLID, TILE_UNHOOKABLE, TILE_DEATH, TILE_FREEZE, TILE_COUNT } Tile;

typedef enum { TEAM_NONE, TEAM_RED, TEAM_BLUE, TEAM_SPECTATORS, TEAM_COUNT } Team;

// X(NAME, name). Packed maps, runs and demos store the position, so new ones go last.
// clang-format off
#define WEAPON_LIST(X) \
    X(HAMMER, hammer) X(PISTOL, pistol) X(SHOTGUN, shotgun) X(GRENADE, grenade) X(LASER, laser) \
    X(PULLER, puller) X(NINJA, ninja)
// clang-format on

#define WEAPON_ID(NAME, name) WEAPON_##NAME,
typedef enum { WEAPON_NONE, WEAPON_LIST(WEAPON_ID) WEAPON_COUNT } Weapon;
#undef WEAPON_ID

typedef enum { PICKUP_HEALTH, PICKUP_ARMOR, PICKUP_WEAPON } PickupKind;

typedef struct {
    int32_t x, y;    // the centre, in world units
    Team team;       // of a spawn or a flag
    uint32_t colour; // of a flag: 0xRRGGBB
    PickupKind kind; // of a pickup
    Weapon weapon;   // of a PICKUP_WEAPON
    uint8_t number;  // in a race, a pickup acts while this switch is on
} Spot;

typedef struct {
    Spot *items;
    int32_t count, capacity;
} Spots;

typedef struct {
    char text[MAP_NOTE_SIZE];
} MapNote;

typedef struct {
    char name[MAP_NAME_SIZE];
    int32_t width, height; // in tiles
    uint8_t *tiles;        // a Tile each, row by row from the top
    bool has_freeze;       // one of them is TILE_FREEZE; set by map_finalise
    Spots spawns, pickups, flags;
    Marks marks;
    Machines machines;
    Portals portals; // set by map_finalise
    MapSettings settings;
    int32_t players; // how many its maker says that it suits, or 0. It is not packed or hashed
    Design design;
    LIST(MapNote) unsupported; // what its file holds that the game leaves out
} Map;

bool map_check_size(int64_t width, int64_t height, Error *error);

// All air, and drawn by a theme. Its size must pass map_check_size.
Map *map_create(const char *name, int32_t width, int32_t height);
Map *map_copy(const Map *map);
void map_destroy(Map *map);

static inline bool map_contains(const Map *map, int32_t column, int32_t row) {
    return column >= 0 && row >= 0 && column < map->width && row < map->height;
}

// Beyond the edges, the nearest edge tile repeats.
static inline int32_t map_cell(const Map *map, int32_t column, int32_t row) {
    return CLAMP(row, 0, map->height - 1) * map->width + CLAMP(column, 0, map->width - 1);
}

static inline Tile map_tile(const Map *map, int32_t column, int32_t row) {
    return (Tile)map->tiles[map_cell(map, column, row)];
}

static inline MarkSpan map_marks(const Map *map, int32_t column, int32_t row) {
    return marks_in_cell(&map->marks, map_cell(map, column, row));
}

static inline bool tile_is_wall(Tile tile) {
    return tile == TILE_SOLID || tile == TILE_UNHOOKABLE;
}

// Neither wall nor deadly. Outside the race mode, freeze tiles play as air.
static inline bool tile_is_open(Tile tile) {
    return tile == TILE_AIR || tile == TILE_FREEZE;
}

static inline bool pickup_kind_is_valid(PickupKind kind, Weapon weapon) {
    return kind <= PICKUP_WEAPON && (kind == PICKUP_WEAPON) == (weapon != WEAPON_NONE);
}

// Adds to `unsupported`, unless it is there already. The last that fits says that there are more.
void map_note_unsupported(Map *map, const char *format, ...) PRINTF_LIKE(2, 3);

// It needs a spawn, and every spawn in the open.
bool map_check_playable(const Map *map, Error *error);

// What players see it called: its title, or else its name.
const char *map_title(const Map *map);

// What a thumbnail should show: the design's marker, or else its first landmark, or else the spawn
// nearest the middle of all.
DesignPoint map_thumbnail_centre(const Map *map);

// Equal for two maps exactly when they play the same.
uint64_t map_hash(const Map *map);

// The names used in maps, commands and the log.
const char *tile_name(Tile tile);
const char *team_name(Team team);
const char *weapon_name(Weapon weapon);
const char *pickup_name(const Spot *pickup);
