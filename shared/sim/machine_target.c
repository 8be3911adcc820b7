#include "shared/sim/machine_target.h"

#include "shared/sim/machine_motion.h"
#include "shared/sim/terrain.h"

bool machine_reaches(const Map *map, const State *state, const Machine *machine, StageId stage,
                     Vec place) {
    const Mark *mark = &machine->mark;
    const Vec at = machine_position(map, machine, state_game_step(state));
    const RayKind sight = mark->kind == MARK_TURRET ? RAY_PLAIN
                          : mark->through_walls     ? RAY_THROUGH_WALLS
                                                    : RAY_MACHINE;
    return switch_is_on(state, stage, mark->number) &&
           vec_shorter_than(vec_sub(place, at), mark->range * UNIT) &&
           terrain_raycast_past(map, sight, at, place).tile == TILE_AIR;
}

// A dragger keeps the tee that it has.
static bool is_preferred(const Map *map, const State *state, const Machine *machine, PlayerId rival,
                         PlayerId id) {
    const bool holds_rival = dragger_holds(map, machine, &state->tees[rival]);
    if (holds_rival != dragger_holds(map, machine, &state->tees[id])) {
        return holds_rival;
    }
    const Vec at = machine_position(map, machine, state_game_step(state));
    NearestTee nearest = NO_NEAREST_TEE;
    nearest_tee_update(&nearest, state, id, vec_sub(state->tees[id].position, at));
    return nearest_tee_update(&nearest, state, rival, vec_sub(state->tees[rival].position, at));
}

bool machine_chooses(const Map *map, const TeeGrid *grid, const Machine *machine, PlayerId id) {
    const State *state = grid->state;
    const StageId stage = state->players[id].stage;
    if (!machine_reaches(map, state, machine, stage, state->tees[id].position)) {
        return false;
    }
    if (state->tees[id].solo) {
        return true;
    }
    const Vec at = machine_position(map, machine, state_game_step(state));
    IdList near;
    tee_grid_query(grid, stage, box_around(at, at, machine->mark.range * UNIT), &near);
    FOR_EACH_ID (rival, near) {
        if (rival != id && !state->tees[rival].solo &&
            is_preferred(map, state, machine, rival, id) &&
            machine_reaches(map, state, machine, stage, state->tees[rival].position)) {
            return false;
        }
    }
    return true;
}
