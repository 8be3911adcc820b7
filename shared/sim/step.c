#include "sim/step.h"

#include "sim/mode.h"
#include "sim/movement.h"
#include "sim/terrain.h"

// The move that a tee makes during a sweep. Unless the attacker saw the past, that is still to
// come, and is taken from its velocity.
static StepMove move_during(const Step *step, const Sweep *sweep, PlayerId id, Vec position) {
    StepMove move = {position, position};
    if (sweep->lag >= LAG_PER_STEP) {
        history_find(step->history, step->old, id, sweep->lag - LAG_PER_STEP, &move.to);
    } else if (!vec_shorter_than(step->old->tees[id].velocity, sweep->radius)) {
        const Vec travel = travel_at(step->rules, step->old->tees[id].velocity);
        move.to = terrain_slide(step->map, TEE_SHAPE, position, travel).end;
    }
    return move;
}

// Whether a fast tee and the sweep pass each other within the step. `nearest` is then where the
// sweep comes closest, relative to where the tee starts.
static bool pass_each_other(const Sweep *sweep, StepMove tee, Vec *nearest) {
    const StepMove relative = {sweep->from, vec_sub(sweep->to, move_travel(tee))};
    if (vec_shorter_than(move_travel(tee), sweep->radius) ||
        !move_crosses(relative, tee.from, sweep->radius)) {
        return false;
    }
    *nearest = segment_nearest(relative.from, relative.to, tee.from);
    return true;
}

static bool lies_near(const Sweep *sweep, Vec position, Vec *nearest) {
    if (!box_holds(box_around(sweep->from, sweep->to, sweep->radius), position)) {
        return false;
    }
    *nearest = segment_nearest(sweep->from, sweep->to, position);
    return vec_shorter_than(vec_sub(position, *nearest), sweep->radius);
}

int32_t step_find_targets(const Step *step, const Sweep *sweep, Target *targets) {
    const Fixed fastest = step->neighbours->fastest;
    const Fixed reach = sweep->lag > 0 ? step->history_reach : 0;
    const bool may_pass = sweep->takes_a_step && fastest >= sweep->radius;
    const Fixed margin = sweep->radius + reach + (may_pass ? fastest : 0);
    IdList near;
    neighbours_in(step->neighbours, sweep->stage, box_around(sweep->from, sweep->to, margin),
                  &near);
    int32_t count = 0;
    FOR_EACH_ID (id, near) {
        Target target = {.id = id};
        if ((id == sweep->attacker && !sweep->hits_attacker) ||
            !state_can_touch(step->old, sweep->attacker, id) ||
            !history_find(step->history, step->old, id, sweep->lag, &target.position)) {
            continue;
        }
        if (lies_near(sweep, target.position, &target.nearest) ||
            (sweep->takes_a_step &&
             pass_each_other(sweep, move_during(step, sweep, id, target.position),
                             &target.nearest))) {
            targets[count++] = target;
        }
    }
    return count;
}

Target step_first_target(const Step *step, const Sweep *sweep) {
    Target targets[MAX_PLAYERS];
    const int32_t count = step_find_targets(step, sweep, targets);
    Nearest nearest = NEAREST_NOBODY;
    Target first = {.id = NOBODY};
    for (int32_t i = 0; i < count; i++) {
        if (nearest_offer(&nearest, step->old, targets[i].id,
                          vec_sub(targets[i].position, sweep->from))) {
            first = targets[i];
        }
    }
    return first;
}

bool step_is_race(const Step *step, StageId stage) {
    return stage_mode(&step->old->stages[stage])->race;
}

void step_announce(const Step *step, StageId stage, Event event) {
    events_add(step->events, step->old->step + 1, stage, event);
}

void turn_announce(const Turn *turn, Event event) {
    event.tee = turn->id;
    step_announce(turn->step, turn->player->stage, event);
}
