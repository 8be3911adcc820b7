// Whom turrets and draggers choose: on each stage the nearest tee in sight, and every solo tee.
#pragma once

#include "shared/sim/tee_grid.h"

// Whether it is on for the tee's stage, and has that place within range and in sight.
bool machine_reaches(const Map *map, const State *state, const Machine *machine, StageId stage,
                     Vec place);

// Whether it chooses that solid tee of the grid's state.
bool machine_chooses(const Map *map, const TeeGrid *grid, const Machine *machine, PlayerId id);

// Draggers share the bits of Tee.dragged_by, by their order in the map.
static inline int32_t dragger_bit(const Map *map, const Machine *dragger) {
    return (int32_t)(dragger - map->machines.all.items) % DRAGGER_BITS;
}

static inline bool dragger_holds(const Map *map, const Machine *dragger, const Tee *tee) {
    const int32_t bit = dragger_bit(map, dragger);
    return dragger->mark.kind == MARK_DRAGGER && (tee->dragged_by[bit / 32] >> bit % 32 & 1) != 0;
}
