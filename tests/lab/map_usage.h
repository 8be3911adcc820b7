// Plays seeded bot matches on a map, and counts where tees go and what they use.
#pragma once

#include "shared/sim/mode_definition.h"
#include "shared/sim/state.h"

typedef struct {
    const Mode *mode;
    int32_t bots, matches, minutes;
    uint32_t seed; // each is played twice, with the bots' teams swapped, in a mode with teams
} MapUsageOptions;

typedef struct {
    int32_t steps;    // that living tees spent there
    int32_t deaths;   // of any cause
    int32_t launches; // by a spring there
} TileUsage;

typedef struct {
    const Map *map;
    MapUsageOptions options;
    TileUsage *tiles;
    int32_t pickups[MAP_MAX_PICKUPS];
    int32_t portals[MAX_PORTALS]; // entries
    int32_t kills, map_deaths;
    // A team's points are its captures in a mode with flags, and else its score.
    int32_t wins[TEAM_COUNT]; // draws are TEAM_NONE's
    int32_t points[TEAM_COUNT];
    int64_t squared_leads; // summed over the matches
} MapUsage;

// `map` must outlive the result.
MapUsage *map_usage_measure(const Map *map, MapUsageOptions options);
void map_usage_destroy(MapUsage *usage);
