#include "sim/step.h"

#include "sim/mode.h"

int32_t step_find_targets(const Step *step, const Sweep *sweep, Target *targets) {
    const Fixed margin = sweep->radius + (sweep->lag > 0 ? step->history_reach : 0);
    IdList near;
    neighbours_in(step->neighbours, sweep->stage, box_around(sweep->from, sweep->to, margin),
                  &near);
    const Box bounds = box_around(sweep->from, sweep->to, sweep->radius);
    int32_t count = 0;
    FOR_EACH_ID (id, near) {
        Vec position;
        if ((id == sweep->attacker && !sweep->hits_attacker) ||
            !state_can_touch(step->old, sweep->attacker, id) ||
            !history_find(step->history, step->old, id, sweep->lag, &position) ||
            !box_holds(bounds, position)) {
            continue;
        }
        const Vec nearest = segment_nearest(sweep->from, sweep->to, position);
        if (vec_shorter_than(vec_sub(position, nearest), sweep->radius)) {
            targets[count++] = (Target){id, position, nearest};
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
