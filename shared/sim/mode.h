// The list of game modes, and which of them a map supports.
#pragma once

#include "shared/sim/mode_definition.h"

enum { MODE_ID_LIMIT = 32 };

// In order of name; NULL past the last.
const Mode *mode_at(int32_t index);

// Both are NULL if there is none.
const Mode *mode_with_id(int32_t id);
const Mode *mode_named(const char *name);

typedef enum {
    REQUIREMENT_NONE,
    REQUIREMENT_FLAGS,  // a red and a blue one
    REQUIREMENT_COURSE, // a start and a finish
} ModeRequirement;

// What the mode needs and the map lacks.
ModeRequirement mode_missing_requirement(const Mode *mode, const Map *map);

static inline bool mode_fits(const Mode *mode, const Map *map) {
    return mode_missing_requirement(mode, map) == REQUIREMENT_NONE;
}

// A bit for the id of each mode that fits.
uint32_t modes_for_map(const Map *map);

static inline bool modes_contain(uint32_t modes, const Mode *mode) {
    return (modes >> mode->id & 1) != 0;
}

// Chooses among those modes: race if it is there, else `wanted`, else the nearest to it.
const Mode *mode_choose(uint32_t modes, const Mode *wanted);

static inline const Mode *mode_for_map(const Mode *wanted, const Map *map) {
    return mode_choose(modes_for_map(map), wanted);
}

const Mode *stage_mode(const Stage *stage);
bool stage_is_instagib(const Stage *stage, const Rules *rules);

// The host's limit is for the host's mode, so a stage in another has that mode's own.
int32_t stage_score_limit(const State *state, const Stage *stage, const Rules *rules);

// How many a match on this stage waits for.
int32_t stage_min_players(const State *state, StageId stage);
