#include "shared/sim/mode.h"

#include "shared/base/text.h"
#include "shared/sim/lesson.h"
#include "shared/sim/mode_list.h"

#define DECLARE(name) extern const Mode mode_##name;
#define ADDRESS(name) &mode_##name,
MODE_LIST(DECLARE)
static const Mode *const MODES[] = {MODE_LIST(ADDRESS) NULL};

// Its map chooses it, so it is in no list and has no name to ask for.
static const Mode TUTORIAL = {
    .id = 6,
    .name = "tutorial",
    .title = "Tutorial",
    .goal = "Learn the moves and the weapons",
    .default_map = TUTORIAL_MAP,
    .flags = true,
    .tutorial = true,
};

const Mode *mode_at(int32_t index) {
    return MODES[index];
}

const Mode *mode_with_id(int32_t id) {
    const Mode *const *mode = MODES;
    while (*mode != NULL && (*mode)->id != id) {
        mode++;
    }
    return *mode == NULL && id == TUTORIAL.id ? &TUTORIAL : *mode;
}

const Mode *mode_named(const char *name) {
    const Mode *const *mode = MODES;
    while (*mode != NULL && !text_equal_ignoring_case((*mode)->name, name)) {
        mode++;
    }
    return *mode;
}

const Mode *mode_recorded_as(const char *name) {
    return text_equal_ignoring_case(name, TUTORIAL.name) ? &TUTORIAL : mode_named(name);
}

static bool has_flag_pair(const Map *map) {
    bool has_flag[TEAM_COUNT] = {false};
    for (int32_t i = 0; i < map->flags.count; i++) {
        has_flag[map->flags.items[i].team] = true;
    }
    return has_flag[TEAM_RED] && has_flag[TEAM_BLUE];
}

static bool has_race_tiles(const Map *map) {
    return map->has_freeze || (map->marks.kinds & ~MARKS_OF_EVERY_MODE) != 0;
}

ModeRequirement mode_missing_requirement(const Mode *mode, const Map *map) {
    return mode->tutorial && !map_is_tutorial(map) ? REQUIREMENT_LESSONS
           : mode->flags && !has_flag_pair(map)    ? REQUIREMENT_FLAGS
           : mode->race && !has_race_tiles(map)    ? REQUIREMENT_RACE_TILES
                                                   : REQUIREMENT_NONE;
}

// Only a classic one: an arena that was made in Tiled may hold freeze tiles, and play them as air.
static bool is_freeze_map(const Map *map) {
    return map->settings.ddnet_rules != 0 && has_race_tiles(map) && !has_flag_pair(map);
}

const Mode *map_default_mode(const Map *map) {
    if (map != NULL && mode_fits(&TUTORIAL, map)) {
        return &TUTORIAL;
    }
    return map != NULL && (map_has_course(map) || is_freeze_map(map)) ? &mode_race : &mode_dm;
}

MapModes modes_for_map(const Map *map) {
    MapModes modes = {.by_default = map_default_mode(map), .has_course = map_has_course(map)};
    for (const Mode *const *mode = MODES; *mode != NULL; mode++) {
        modes.fitting |= (uint32_t)mode_fits(*mode, map) << (*mode)->id;
    }
    modes.fitting |= (uint32_t)modes.by_default->tutorial << TUTORIAL.id;
    return modes;
}

const Mode *mode_choose(MapModes modes, const Mode *wanted) {
    if (modes.by_default->tutorial) {
        return modes.by_default;
    }
    if (!modes.has_course && modes_contain(modes, wanted)) {
        return wanted;
    }
    return wanted->teams && !modes.by_default->race ? &mode_tdm : modes.by_default;
}

const Mode *mode_for_picked_map(MapModes modes, const Mode *shown) {
    const bool may_stay = shown != NULL && !shown->race && !modes.by_default->race;
    return may_stay ? mode_choose(modes, shown) : modes.by_default;
}

const Mode *stage_mode(const Stage *stage) {
    const Mode *mode = mode_with_id(stage->mode);
    assert(mode != NULL);
    return mode;
}

static bool takes_weapon_mutators(const Stage *stage) {
    return !stage_mode(stage)->race && !stage_mode(stage)->tutorial;
}

bool stage_is_instagib(const Stage *stage, const Rules *rules) {
    return (rules->instagib != 0 && takes_weapon_mutators(stage)) || stage_mode(stage)->instagib;
}

Weapon stage_only_weapon(const Stage *stage, const Rules *rules) {
    if (rules->only_weapon != WEAPON_NONE && takes_weapon_mutators(stage)) {
        return (Weapon)rules->only_weapon;
    }
    return stage_is_instagib(stage, rules) ? WEAPON_LASER : WEAPON_NONE;
}

int32_t stage_score_limit(const State *state, const Stage *stage, const Rules *rules) {
    const bool applies = rules->score_limit > 0 && stage->mode == state->stages[MAIN_STAGE].mode;
    return applies ? rules->score_limit : stage_mode(stage)->score_limit;
}

int32_t stage_min_players(const State *state, StageId stage) {
    const Mode *mode = stage_mode(&state->stages[stage]);
    return MAX(mode->min_players, stage == MAIN_STAGE || mode->race ? 1 : 2);
}
