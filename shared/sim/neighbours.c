#include "sim/neighbours.h"

#include <string.h>

enum { CELL_SHIFT = UNIT_SHIFT + 7 };

static uint32_t bucket_of(StageId stage, int32_t column, int32_t row) {
    return ((uint32_t)column + (uint32_t)row * 41U + (uint32_t)stage * 331U) % NEIGHBOUR_BUCKETS;
}

void neighbours_build(Neighbours *neighbours, const State *state) {
    neighbours->state = state;
    neighbours->solid.count = neighbours->fastest = 0;
    memset(neighbours->first, NOBODY, sizeof neighbours->first);
    FOR_EACH_ID (id, state->player_ids) {
        if (state_is_solid(state, id)) {
            const Vec at = state->tees[id].position;
            const uint32_t bucket =
                bucket_of(state->players[id].stage, at.x >> CELL_SHIFT, at.y >> CELL_SHIFT);
            neighbours->next[id] = neighbours->first[bucket];
            neighbours->first[bucket] = (int16_t)id;
            ids_append(&neighbours->solid, id);
            neighbours->fastest =
                MAX(neighbours->fastest, vec_length_bound(state->tees[id].velocity));
        }
    }
}

static bool is_inside(const State *state, PlayerId id, StageId stage, Box box) {
    return box_holds(box, state->tees[id].position) && state->players[id].stage == stage;
}

static void search_cell(const Neighbours *neighbours, StageId stage, Box box, int32_t column,
                        int32_t row, IdList *found) {
    for (PlayerId id = neighbours->first[bucket_of(stage, column, row)]; id != NOBODY;
         id = neighbours->next[id]) {
        const Vec at = neighbours->state->tees[id].position;
        if (at.x >> CELL_SHIFT == column && at.y >> CELL_SHIFT == row &&
            is_inside(neighbours->state, id, stage, box)) {
            ids_append(found, id);
        }
    }
}

void neighbours_in(const Neighbours *neighbours, StageId stage, Box box, IdList *found) {
    found->count = 0;
    const Vec low = {box.low.x >> CELL_SHIFT, box.low.y >> CELL_SHIFT};
    const Vec high = {box.high.x >> CELL_SHIFT, box.high.y >> CELL_SHIFT};
    if ((high.x - low.x + 1) * (high.y - low.y + 1) >= neighbours->solid.count) {
        FOR_EACH_ID (id, neighbours->solid) {
            if (is_inside(neighbours->state, id, stage, box)) {
                ids_append(found, id);
            }
        }
        return;
    }
    for (int32_t row = low.y; row <= high.y; row++) {
        for (int32_t column = low.x; column <= high.x; column++) {
            search_cell(neighbours, stage, box, column, row, found);
        }
    }
}

bool nearest_offer(Nearest *nearest, const State *state, PlayerId id, Vec offset) {
    const int64_t distance_squared = vec_dot(offset, offset);
    const bool wins =
        distance_squared != nearest->distance_squared
            ? distance_squared < nearest->distance_squared
            : state_lot(state, LOT_NEAREST, id) < state_lot(state, LOT_NEAREST, nearest->id);
    if (wins) {
        *nearest = (Nearest){id, distance_squared};
    }
    return wins;
}
