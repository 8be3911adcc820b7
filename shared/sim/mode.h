// The list of game modes, and which of them a map supports.
#pragma once

#include "shared/sim/mode_definition.h"

enum { MODE_ID_LIMIT = 32 };

// Those that can be chosen, which the tutorial cannot. In order of name; NULL past the last.
const Mode *mode_at(int32_t index);

// Both are NULL if there is none.
const Mode *mode_with_id(int32_t id);
const Mode *mode_named(const char *name);
// As mode_named, but also the tutorial, whose name a demo may have.
const Mode *mode_recorded_as(const char *name);

typedef enum {
    REQUIREMENT_NONE,
    REQUIREMENT_FLAGS,      // a red and a blue one
    REQUIREMENT_RACE_TILES, // freeze tiles, or marks that only a race uses
    REQUIREMENT_LESSONS,    // see map_is_tutorial
} ModeRequirement;

// What the mode needs and the map lacks.
ModeRequirement mode_missing_requirement(const Mode *mode, const Map *map);

static inline bool mode_fits(const Mode *mode, const Map *map) {
    return mode_missing_requirement(mode, map) == REQUIREMENT_NONE;
}

// A start and a finish. Without them the race mode has no clock, and is called free play.
static inline bool map_has_course(const Map *map) {
    return marks_have(&map->marks, MARK_START) && marks_have(&map->marks, MARK_FINISH);
}

// For a host who names no mode. The map may be NULL, for one that is yet to be chosen.
const Mode *map_default_mode(const Map *map);

// All that choosing a mode needs to know of a map.
typedef struct {
    uint32_t fitting; // a bit for the id of each mode that fits
    const Mode *by_default;
    bool has_course;
} MapModes;

MapModes modes_for_map(const Map *map);

static inline bool modes_contain(MapModes modes, const Mode *mode) {
    return (modes.fitting >> mode->id & 1) != 0;
}

// The tutorial on its map, race on a course, else `wanted` if it fits, else the nearest to it.
const Mode *mode_choose(MapModes modes, const Mode *wanted);

// For a map that is picked in a menu, where the last pick may have set `shown`: it leads to the
// race mode, and away from it, as if no mode were named. `shown` may be NULL.
const Mode *mode_for_picked_map(MapModes modes, const Mode *shown);

static inline const Mode *mode_for_map(const Mode *wanted, const Map *map) {
    return mode_choose(modes_for_map(map), wanted);
}

// Whether doors and stoppers block tees.
static inline bool mode_has_doors(const Mode *mode) {
    return mode->race || mode->tutorial;
}

// Whether marks of that kind do anything in the mode.
static inline bool mode_uses_mark(const Mode *mode, MarkKind kind) {
    return mode->race || (MARKS_OF_EVERY_MODE >> kind & 1) != 0 ||
           (mode_has_doors(mode) && (kind == MARK_DOOR || kind == MARK_STOPPER));
}

// Whether teams' scores are shown as captures, and not as points.
static inline bool mode_counts_captures(const Mode *mode, const Rules *rules) {
    return mode->flags && rules->capture_team_points > 0;
}

const Mode *stage_mode(const Stage *stage);
bool stage_is_instagib(const Stage *stage, const Rules *rules);

// The one weapon that tees have there, with endless ammunition; or WEAPON_NONE for the usual ones.
Weapon stage_only_weapon(const Stage *stage, const Rules *rules);

// The host's limit is for the host's mode, so a stage in another has that mode's own.
int32_t stage_score_limit(const State *state, const Stage *stage, const Rules *rules);

// How many a match on this stage waits for.
int32_t stage_min_players(const State *state, StageId stage);
