#include "shared/sim/mode.h"

#include "shared/base/text.h"
#include "shared/sim/mode_list.h"

#define DECLARE(name) extern const Mode mode_##name;
#define ADDRESS(name) &mode_##name,
MODE_LIST(DECLARE)
static const Mode *const MODES[] = {MODE_LIST(ADDRESS) NULL};

const Mode *mode_at(int32_t index) {
    return MODES[index];
}

const Mode *mode_with_id(int32_t id) {
    const Mode *const *mode = MODES;
    while (*mode != NULL && (*mode)->id != id) {
        mode++;
    }
    return *mode;
}

const Mode *mode_named(const char *name) {
    const Mode *const *mode = MODES;
    while (*mode != NULL && !text_equal_ignoring_case((*mode)->name, name)) {
        mode++;
    }
    return *mode;
}

ModeRequirement mode_missing_requirement(const Mode *mode, const Map *map) {
    bool has_flag[TEAM_COUNT] = {false};
    for (int32_t i = 0; i < map->flags.count; i++) {
        has_flag[map->flags.items[i].team] = true;
    }
    if (mode->flags && !(has_flag[TEAM_RED] && has_flag[TEAM_BLUE])) {
        return REQUIREMENT_FLAGS;
    }
    const bool has_course =
        marks_have(&map->marks, MARK_START) && marks_have(&map->marks, MARK_FINISH);
    return mode->race && !has_course ? REQUIREMENT_COURSE : REQUIREMENT_NONE;
}

uint32_t modes_for_map(const Map *map) {
    uint32_t modes = 0;
    for (const Mode *const *mode = MODES; *mode != NULL; mode++) {
        modes |= (uint32_t)mode_fits(*mode, map) << (*mode)->id;
    }
    return modes;
}

const Mode *mode_choose(uint32_t modes, const Mode *wanted) {
    const Mode *nearest = wanted->teams ? &mode_tdm : &mode_dm;
    return modes_contain(modes, &mode_race) ? &mode_race
           : modes_contain(modes, wanted)   ? wanted
                                            : nearest;
}

const Mode *stage_mode(const Stage *stage) {
    const Mode *mode = mode_with_id(stage->mode);
    assert(mode != NULL);
    return mode;
}

bool stage_is_instagib(const Stage *stage, const Rules *rules) {
    return (rules->instagib != 0 && !stage_mode(stage)->race) || stage_mode(stage)->instagib;
}

int32_t stage_score_limit(const State *state, const Stage *stage, const Rules *rules) {
    const bool applies = rules->score_limit > 0 && stage->mode == state->stages[MAIN_STAGE].mode;
    return applies ? rules->score_limit : stage_mode(stage)->score_limit;
}

int32_t stage_min_players(const State *state, StageId stage) {
    const Mode *mode = stage_mode(&state->stages[stage]);
    return MAX(mode->min_players, stage == MAIN_STAGE || mode->race ? 1 : 2);
}
