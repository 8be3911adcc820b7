// The heuristic for race_search: points to reach in turn, and a distance field to each.
#pragma once

#include "shared/base/json.h"
#include "shared/sim/state.h"

enum { MAX_RUNNERS = 2 };

// A stretch of the course. It ends when every runner is near their goal at once.
typedef struct {
    double *fields[MAX_RUNNERS]; // tiles to go, from each cell
    double within;               // tiles
    double beyond;               // tiles in all the later legs
    Weapon weapon;               // that may be fired
    bool icy;                    // runners may freeze
} RaceLeg;

typedef struct {
    const Map *map;
    int32_t runners;
    LIST(RaceLeg) legs; // the last leads to the finish
} RaceHeuristic;

// `legs` may be NULL, or a list like [{"to": [[52, 34], [48, 32]], "within": 1, "weapon": "hammer",
// "icy": true}], where `to` has a tile for each runner or one for all, and the rest is optional.
RaceHeuristic *race_heuristic_create(const Map *map, int32_t runners, const cJSON *legs,
                                     Error *error);
void race_heuristic_destroy(RaceHeuristic *heuristic);

// In tiles, around walls and through teleporters. It ignores gravity, doors and stoppers.
double race_heuristic_distance(const RaceHeuristic *heuristic, int32_t leg, int32_t runner,
                               Vec position);
