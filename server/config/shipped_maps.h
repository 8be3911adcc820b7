// The shipped maps, and how well each suits a mode and a number of players.
#pragma once

#include "shared/base/memory.h"
#include "shared/sim/mode.h"

typedef struct {
    char name[MAP_NAME_SIZE];
    MapModes modes;  // zero until it has been read
    int32_t players; // that it is made for; 0 for any number
} ShippedMap;

typedef LIST(ShippedMap) ShippedMaps;

// Only their names. Release the result with free(maps.items).
ShippedMaps shipped_maps_list(void);

// Fills in the rest from the loaded map.
void shipped_map_describe(ShippedMap *shipped, const Map *map);

// An arena for a fight, or a course that needs no team for a race.
bool shipped_map_suits(const ShippedMap *shipped, const Mode *mode);

typedef struct {
    int32_t players;
    uint64_t seed;
} MapRanking;

// Lower is better. Among the maps that are made for about that many players, the preferred come
// first and the seed decides the rest. Negative for one that is far too large or too small.
double map_ranking_cost(MapRanking ranking, const char *name, int32_t made_for, bool is_preferred);

// Reads them all, and picks the best other than `last`. If that is empty, the mode's own map is
// preferred.
void shipped_maps_pick(const Mode *mode, MapRanking ranking, const char *last,
                       char name[MAP_NAME_SIZE]);
