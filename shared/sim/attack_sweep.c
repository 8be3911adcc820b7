#include "shared/sim/attack_sweep.h"

#include "shared/sim/terrain.h"
#include "shared/sim/velocity.h"

// The move that a tee makes during a sweep. Unless the attacker saw the past, that is still to
// come, and is taken from its velocity.
static StepMove move_during(const StepContext *step, const AttackSweep *sweep, PlayerId id,
                            Vec position) {
    StepMove move = {position, position};
    if (sweep->lag >= LAG_PER_STEP) {
        position_history_find(step->history, step->old, id, sweep->lag - LAG_PER_STEP, &move.to);
    } else if (!vec_shorter_than(step->old->tees[id].velocity, sweep->radius)) {
        const Vec travel = velocity_to_move(step->rules, step->old->tees[id].velocity);
        move.to = terrain_slide(step->map, TEE_SHAPE, position, travel).end;
    }
    return move;
}

// Whether a fast tee and the sweep pass each other within the step. `nearest` is then where the
// sweep comes closest, relative to where the tee starts.
static bool pass_each_other(const AttackSweep *sweep, StepMove tee, Vec *nearest) {
    const StepMove relative = {sweep->from, vec_sub(sweep->to, move_delta(tee))};
    if (vec_shorter_than(move_delta(tee), sweep->radius) ||
        !move_crosses_circle(relative, tee.from, sweep->radius)) {
        return false;
    }
    *nearest = segment_nearest_point(relative.from, relative.to, tee.from);
    return true;
}

static bool lies_near(const AttackSweep *sweep, Vec position, Vec *nearest) {
    if (!box_contains(box_around(sweep->from, sweep->to, sweep->radius), position)) {
        return false;
    }
    *nearest = segment_nearest_point(sweep->from, sweep->to, position);
    return vec_shorter_than(vec_sub(position, *nearest), sweep->radius);
}

int32_t attack_sweep_targets(const StepContext *step, const AttackSweep *sweep,
                             SweepTarget *targets) {
    const Fixed fastest = step->grid->max_speed;
    const Fixed reach = sweep->lag > 0 ? step->max_history_offset : 0;
    const bool may_pass = sweep->lasts_a_step && fastest >= sweep->radius;
    const Fixed margin = sweep->radius + reach + (may_pass ? fastest : 0);
    IdList near;
    tee_grid_query(step->grid, sweep->stage, box_around(sweep->from, sweep->to, margin), &near);
    int32_t count = 0;
    FOR_EACH_ID (id, near) {
        SweepTarget target = {.id = id};
        if ((id == sweep->attacker ? !sweep->hits_attacker : sweep->spares_others) ||
            !state_can_interact(step->old, sweep->attacker, id) ||
            !position_history_find(step->history, step->old, id, sweep->lag, &target.position)) {
            continue;
        }
        if (lies_near(sweep, target.position, &target.nearest) ||
            (sweep->lasts_a_step &&
             pass_each_other(sweep, move_during(step, sweep, id, target.position),
                             &target.nearest))) {
            targets[count++] = target;
        }
    }
    return count;
}

SweepTarget attack_sweep_first_target(const StepContext *step, const AttackSweep *sweep) {
    SweepTarget targets[MAX_PLAYERS];
    const int32_t count = attack_sweep_targets(step, sweep, targets);
    NearestTee nearest = NO_NEAREST_TEE;
    SweepTarget first = {.id = NOBODY};
    for (int32_t i = 0; i < count; i++) {
        if (nearest_tee_update(&nearest, step->old, targets[i].id,
                               vec_sub(targets[i].position, sweep->from))) {
            first = targets[i];
        }
    }
    return first;
}
