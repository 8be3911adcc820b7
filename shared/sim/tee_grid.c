#include "shared/sim/tee_grid.h"

#include <string.h>

enum { CELL_SHIFT = UNIT_SHIFT + 7 };

static uint32_t bucket_of(StageId stage, int32_t column, int32_t row) {
    return ((uint32_t)column + (uint32_t)row * 41U + (uint32_t)stage * 331U) % TEE_GRID_BUCKETS;
}

void tee_grid_build(TeeGrid *grid, const State *state) {
    grid->state = state;
    grid->solid.count = grid->max_speed = 0;
    memset(grid->first, NOBODY, sizeof grid->first);
    FOR_EACH_ID (id, state->player_ids) {
        if (state_is_solid(state, id)) {
            const Vec at = state->tees[id].position;
            const uint32_t bucket =
                bucket_of(state->players[id].stage, at.x >> CELL_SHIFT, at.y >> CELL_SHIFT);
            grid->next[id] = grid->first[bucket];
            grid->first[bucket] = (int16_t)id;
            grid->positions[id] = at;
            id_list_append(&grid->solid, id);
            grid->max_speed = MAX(grid->max_speed, vec_length_bound(state->tees[id].velocity));
        }
    }
}

static bool is_inside(const TeeGrid *grid, PlayerId id, StageId stage, Box box) {
    return box_contains(box, grid->positions[id]) && grid->state->players[id].stage == stage;
}

static void search_cell(const TeeGrid *grid, StageId stage, Box box, int32_t column, int32_t row,
                        IdList *found) {
    for (PlayerId id = grid->first[bucket_of(stage, column, row)]; id != NOBODY;
         id = grid->next[id]) {
        const Vec at = grid->positions[id];
        if (is_inside(grid, id, stage, box) && at.x >> CELL_SHIFT == column &&
            at.y >> CELL_SHIFT == row) {
            id_list_append(found, id);
        }
    }
}

void tee_grid_query(const TeeGrid *grid, StageId stage, Box box, IdList *found) {
    found->count = 0;
    const Vec low = {box.low.x >> CELL_SHIFT, box.low.y >> CELL_SHIFT};
    const Vec high = {box.high.x >> CELL_SHIFT, box.high.y >> CELL_SHIFT};
    if ((high.x - low.x + 1) * (high.y - low.y + 1) >= grid->solid.count) {
        FOR_EACH_ID (id, grid->solid) {
            if (is_inside(grid, id, stage, box)) {
                id_list_append(found, id);
            }
        }
        return;
    }
    for (int32_t row = low.y; row <= high.y; row++) {
        for (int32_t column = low.x; column <= high.x; column++) {
            search_cell(grid, stage, box, column, row, found);
        }
    }
}

bool nearest_tee_update(NearestTee *nearest, const State *state, PlayerId id, Vec offset) {
    const int64_t distance_squared = vec_dot(offset, offset);
    const bool wins = distance_squared != nearest->distance_squared
                          ? distance_squared < nearest->distance_squared
                          : state_tie_break(state, TIE_BREAK_NEAREST, id) <
                                state_tie_break(state, TIE_BREAK_NEAREST, nearest->id);
    if (wins) {
        *nearest = (NearestTee){id, distance_squared};
    }
    return wins;
}
