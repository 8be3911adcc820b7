#include "shared/sim/world.h"

#include "shared/base/hash.h"
#include "shared/sim/commit.h"
#include "shared/sim/commit_context.h"
#include "shared/sim/flag.h"
#include "shared/sim/hook.h"
#include "shared/sim/match.h"
#include "shared/sim/pause.h"
#include "shared/sim/player.h"
#include "shared/sim/projectile.h"
#include "shared/sim/step.h"
#include "shared/sim/switches.h"
#include "shared/sim/tee.h"
#include "shared/sim/tee_collision.h"
#include "shared/sim/turret.h"

#include <string.h>

// Visits 0 to count - 1, in order or shuffled by a stride that is coprime to count.
typedef struct {
    int32_t count, first, stride;
} UpdateOrder;

static UpdateOrder order_of(int32_t count, uint64_t shuffle) {
    static const int32_t PRIMES[] = {4099, 4111, 4127, 4129, 4133, 4139, 4153, 4157, 4159, 4177};
    _Static_assert(MAX_PROJECTILES < 4099, "each prime is larger than any count");
    if (shuffle == 0 || count == 0) {
        return (UpdateOrder){count, 0, 1};
    }
    const uint64_t hash = hash_add(shuffle, (uint64_t)count);
    return (UpdateOrder){count, (int32_t)(hash % (uint64_t)count),
                         PRIMES[(hash >> 32) % COUNT_OF(PRIMES)]};
}

static int32_t order_at(UpdateOrder order, int32_t nth) {
    return order.stride == 1 ? nth : (order.first + nth * order.stride) % order.count;
}

void world_init(World *world, const Map *map, const Tunings *tunings, int32_t mode, uint32_t seed) {
    world->map = map;
    world->rules = rules_from_tunings(tunings);
    world_edit(world)->seed = seed;
    // An empty stage has nothing to announce.
    match_open(&(CommitContext){map, &world->rules, world_edit(world), NULL}, MAIN_STAGE, mode);
}

// A slot that is not in use still counts generations, lives and shots. One that was given up since
// `next` was last written is stale there.
static void carry_over_slots(const State *old, State *next) {
    FOR_EACH_ID (id, next->player_ids) {
        if (!old->players[id].present) {
            next->players[id] = old->players[id];
            next->tees[id] = old->tees[id];
        }
    }
    FOR_EACH_ID (stage, next->stage_ids) {
        next->stages[stage].open = false;
    }
    next->step = old->step + 1;
    next->seed = old->seed;
    pause_step(&old->pause, &next->pause);
    next->player_ids = old->player_ids;
    next->stage_ids = old->stage_ids;
    next->projectile_count = old->projectile_count;
    next->turret_shot_count = old->turret_shot_count;
    if (old->spawned_pickup_ids.count + next->spawned_pickup_ids.count > 0) {
        next->spawned_pickup_ids = old->spawned_pickup_ids;
        memcpy(next->spawned_pickups, old->spawned_pickups, sizeof old->spawned_pickups);
    }
}

static void step_stage(const StepContext *step, StageId stage, State *next) {
    const State *old = step->old;
    match_step(&old->stages[stage], &next->stages[stage]);
    for (int32_t i = 0; i < step->map->pickups.count; i++) {
        next->pickups[stage][i].wait = count_down(old->pickups[stage][i].wait);
    }
    for (int32_t i = 0; i < step->map->marks.switch_count; i++) {
        switch_step(&old->switches[stage][i], &next->switches[stage][i]);
    }
    for (int32_t i = 0; i < step->map->flags.count; i++) {
        flag_step(step->map, step->rules, &old->flags[stage][i], &next->flags[stage][i]);
    }
}

// Explosions and hook drags are requested first, from old cores alone, so that they affect tees in
// this same step.
static void step_entities(const StepContext *step, const StepParams *params, State *next) {
    const State *old = step->old;
    const UpdateOrder shots = order_of(old->projectile_count, params->shuffle);
    const UpdateOrder tees = order_of(old->player_ids.count, params->shuffle);
    for (int32_t nth = 0; nth < shots.count; nth++) {
        const int32_t i = order_at(shots, nth);
        projectile_step(step, &old->projectiles[i], &next->projectiles[i]);
    }
    const UpdateOrder turret_shots = order_of(old->turret_shot_count, params->shuffle);
    for (int32_t nth = 0; nth < turret_shots.count; nth++) {
        const int32_t i = order_at(turret_shots, nth);
        turret_shot_step(step, &old->turret_shots[i], &next->turret_shots[i]);
    }
    for (int32_t nth = 0; nth < tees.count; nth++) {
        hook_request_drag(step, old->player_ids.ids[order_at(tees, nth)]);
    }
    for (int32_t nth = 0; nth < tees.count; nth++) {
        const PlayerId id = old->player_ids.ids[order_at(tees, nth)];
        player_step(old, id, &params->inputs[id], &next->players[id]);
        tee_step(step, id, &params->inputs[id], &next->tees[id]);
    }
    tee_collision_resolve(step, next);
    FOR_EACH_ID (id, step->grid->solid) {
        tee_finish_move(step, id, &next->tees[id]);
    }
    FOR_EACH_ID (stage, old->stage_ids) {
        step_stage(step, stage, next);
    }
}

// Inputs are not read either, so the steps before and after a pause join as if it had not been.
static void take_paused_step(World *world) {
    const State *old = world_state(world);
    State *next = &world->cores[1 - world->current];
    *next = *old;
    next->step++;
    pause_step(&old->pause, &next->pause);
    world->current = 1 - world->current;
}

void world_step(World *world, const StepParams *params, Events *events) {
    const State *old = world_state(world);
    if (pause_halts_play(&old->pause)) {
        take_paused_step(world);
        return;
    }
    State *next = &world->cores[1 - world->current];
    tee_grid_build(&world->grid, old);
    world->requests.hit_count = world->requests.longest_move = 0;
    FOR_EACH_ID (id, old->player_ids) {
        world->requests.tees[id] = (TeeRequests){0};
    }
    const StepContext step = {.map = world->map,
                              .rules = &world->rules,
                              .old = old,
                              .grid = &world->grid,
                              .history = params->history,
                              .max_history_offset =
                                  position_history_max_offset(params->history, old),
                              .requests = &world->requests,
                              .events = events};
    carry_over_slots(old, next);
    step_entities(&step, params, next);
    commit_step(&(CommitContext){world->map, &world->rules, next, events}, &world->requests,
                &world->grid, params->predicted_for);
    world->current = 1 - world->current;
}
