#include "client/model/race/ghost.h"

#include "shared/sim/abilities.h"
#include "shared/sim/terrain.h"
#include "shared/units/tee_blend.h"

#include <math.h>

enum {
    CREATION_COST = 200, // in steps
    MAX_STEPS_AHEAD = 6, // a smaller step back waits, without rewinding
};

GhostTee ghost_tee_in(const World *world, PlayerId id, double share) {
    const Tee *tee = &world_state(world)->tees[id];
    const TeeBlend blend = tee_blend(world_previous(world), world_state(world), id, share);
    return (GhostTee){
        .id = id,
        .position = blend.position,
        .velocity = vec2d_from_velocity(tee->velocity),
        .hook_tip = blend.hook_tip,
        .aim = blend.aim,
        .weapon = tee->arms.in_hand,
        .hook = tee->hook.state,
        .grounded = terrain_is_on_ground(world->map, &world->rules, tee->position),
        .air_jump_spent = !tee_has_air_jump(tee),
        .live_frozen = tee_has_ability(tee, ABILITY_LIVE_FREEZE),
        .jetpack_fires = tee_holds_jetpack(tee) && tee->frozen == 0 && tee->input.fire.held,
        .frozen = tee->frozen > 0 || tee->deep_frozen,
        .life = tee->life,
        .shots = tee->arms.shots,
    };
}

GhostTee ghost_tee_on_track(const Run *run, const Map *map, double steps) {
    const int32_t index = (int32_t)CLAMP(steps / TRACK_STRIDE, 0, run->track.count - 2);
    const TrackPoint *from = &run->track.items[index];
    const TrackPoint *to = from + 1;
    const int32_t stride = MIN(TRACK_STRIDE, run->steps - index * TRACK_STRIDE);
    const double share = CLAMP((steps - index * TRACK_STRIDE) / stride, 0, 1);
    const Vec2d start = {from->x, from->y};
    const Vec2d way = vec2d_sub((Vec2d){to->x, to->y}, start);
    const Vec2d position =
        vec2d_add(start, vec2d_scale(way, to->teleported ? floor(share) : share));
    const Rules rules = rules_from_tunings(&run->tunings);
    return (GhostTee){
        .id = run->runner,
        .position = position,
        .velocity = vec2d_scale(way, to->teleported ? 0 : (double)STEPS_PER_SECOND / stride),
        .aim = radians_lerp(angle_to_radians(from->aim), angle_to_radians(to->aim), share),
        .grounded = map != NULL &&
                    terrain_is_on_ground(map, &rules, vec_from_units(position.x, position.y + 1)),
    };
}

Ghost ghost_of(Run *run, const Map *map) {
    Ghost ghost = {.run = run, .map = map, .exact = run_is_current(run, map)};
    ghost.is_old = !ghost.exact && run->map_hash != map_hash(map);
    if (!ghost.exact && !ghost.is_old) {
        ghost.exact = true;
        ghost.trial = run_copy(run);
        run_clear_outcome(ghost.trial);
    }
    return ghost;
}

void ghost_release(Ghost *ghost) {
    run_destroy(ghost->run);
    run_destroy(ghost->trial);
    free(ghost->replay);
    free(ghost->tees.items);
    ghost_shots_release(&ghost->shots);
}

// What run_replays_exactly does, spread over frames. Returns whether the run is now known to be
// exact.
static bool continue_trial(Ghost *ghost, int32_t *budget) {
    RunPlayer *replay = ghost->replay;
    for (bool going = true; going && ghost->trial->steps < ghost->run->steps;) {
        if (*budget <= 0) {
            return false;
        }
        run_player_step(replay);
        *budget -= world_state(&replay->world)->player_ids.count;
        going =
            run_add_step(ghost->trial, &replay->world, replay->events.items, replay->events.count);
    }
    ghost->exact = run_same_outcome(ghost->trial, ghost->run);
    run_destroy(ghost->trial);
    ghost->trial = NULL;
    run_player_rewind(replay);
    if (!ghost->exact) {
        free(replay);
        ghost->replay = NULL;
    }
    return ghost->exact;
}

static bool catch_up(Ghost *ghost, int32_t steps, int32_t *budget) {
    if (ghost->replay == NULL) {
        if (!ghost->exact || *budget < CREATION_COST) {
            return false;
        }
        *budget -= CREATION_COST;
        ghost->replay = run_player_create(ghost->run, ghost->map);
    }
    if (ghost->trial != NULL && !continue_trial(ghost, budget)) {
        return false;
    }
    RunPlayer *replay = ghost->replay;
    if (replay->steps > steps + MAX_STEPS_AHEAD) {
        run_player_rewind(replay);
        ghost_shots_clear(&ghost->shots);
    }
    // The few steps of a normal frame are allowed even with no budget left.
    while (replay->steps < steps && (*budget > 0 || steps - replay->steps <= MAX_STEPS_AHEAD)) {
        run_player_step(replay);
        ghost_shots_add_step(&ghost->shots, replay);
        *budget -= world_state(&replay->world)->player_ids.count;
    }
    return replay->steps >= steps;
}

void ghost_seek(Ghost *ghost, int64_t time_ns, int32_t *budget) {
    const Run *run = ghost->run;
    const double steps = (double)(time_ns + run->start_ns) * STEPS_PER_SECOND / 1e9;
    ghost->tees.count = 0;
    if (steps < 0 || steps >= run->steps) {
        return;
    }
    if (!catch_up(ghost, (int32_t)steps + 1, budget)) {
        *LIST_ADD(ghost->tees) = ghost_tee_on_track(run, ghost->map, steps);
        ghost_shots_clear(&ghost->shots);
        return;
    }
    const World *world = &ghost->replay->world;
    const double share = fmax(steps - (ghost->replay->steps - 1), 0);
    ghost_shots_show(&ghost->shots, ghost->replay, share);
    *LIST_ADD(ghost->tees) = ghost_tee_in(world, run->runner, share);
    FOR_EACH_ID (id, world_state(world)->player_ids) {
        if (id != run->runner && state_is_solid(world_state(world), id)) {
            *LIST_ADD(ghost->tees) = ghost_tee_in(world, id, share);
        }
    }
}
