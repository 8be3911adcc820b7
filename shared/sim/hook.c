// The grappling hook.
#include "sim/step.h"

#include "sim/movement.h"
#include "sim/terrain.h"

// A step's pull is taken whole or not at all, so its size shapes a swing. The swing that players
// know comes from pulls of 1/50 s, which are made here on five steps out of six.
enum { PULL_CYCLE = 6, PULL_SKIPPED = 4 };

static void let_go(Hook *hook) {
    hook->state = HOOK_IDLE;
    hook->age = 0;
}

static bool holds_tee(const State *state, PlayerId holder) {
    const Hook *hook = &state->tees[holder].hook;
    return hook->state == HOOK_ON_TEE && state_is_solid(state, hook->target) &&
           state_can_touch(state, holder, hook->target) &&
           state->tees[hook->target].life == hook->target_life;
}

static void launch(const Turn *turn) {
    Tee *tee = turn->tee;
    const Vec start = vec_add(tee->position, vec_toward(tee->input.aim, turn->rules->hook_start));
    let_go(&tee->hook);
    tee->hook.state = HOOK_FLYING;
    tee->hook.tip = terrain_trace_hook(turn->step->map, turn->race, tee->position, start).end;
    tee->hook.angle = tee->input.aim;
    tee->hook.lag = turn->lag;
    turn_announce(turn, (Event){.kind = EVENT_HOOK_FIRE});
}

static void fly(const Turn *turn) {
    const Rules *rules = turn->rules;
    const Vec centre = turn->tee->position;
    Hook *hook = &turn->tee->hook;
    Vec goal = vec_add(hook->tip, vec_toward(hook->angle, rules->hook_speed));
    const bool spent = !vec_shorter_than(vec_sub(goal, centre), rules->hook_reach + 1);
    if (spent) {
        goal = vec_add(centre, vec_with_length(vec_sub(goal, centre), rules->hook_reach));
    }
    const Trace trace = terrain_trace_hook(turn->step->map, turn->race, hook->tip, goal);
    const Sweep sweep = {turn->player->stage,      turn->id,         hook->tip,           trace.end,
                         rules->hook_catch_radius, .lag = hook->lag, .takes_a_step = true};
    const Target target = step_first_target(turn->step, &sweep);
    hook->tip = trace.end;
    if (target.id != NOBODY) {
        hook->state = HOOK_ON_TEE;
        hook->target = target.id;
        hook->target_life = turn->step->old->tees[target.id].life;
        turn_announce(turn, (Event){.kind = EVENT_HOOK_TEE});
    } else if (spent) {
        let_go(hook);
    } else if (trace.tile == TILE_SOLID) {
        hook->state = HOOK_ON_WALL;
        turn_announce(turn, (Event){.kind = EVENT_HOOK_WALL});
    } else if (trace.tile == TILE_UNHOOKABLE) {
        let_go(hook);
        turn_announce(turn, (Event){.kind = EVENT_HOOK_REFUSED, .at = trace.end});
    }
}

static void pull_to_wall(const Turn *turn) {
    const Rules *rules = turn->rules;
    Tee *tee = turn->tee;
    const Vec offset = vec_sub(tee->hook.tip, tee->position);
    if (tee->hook.age % PULL_CYCLE == PULL_SKIPPED || vec_shorter_than(offset, rules->hook_slack)) {
        return;
    }
    Vec pull = vec_with_length(offset, int_share(rules->hook_pull, PULL_CYCLE, PULL_CYCLE - 1));
    pull.y = pull.y > 0 ? fixed_scale(pull.y, rules->hook_pull_down) : pull.y;
    pull.x = fixed_scale(pull.x, int_sign(pull.x) == turn->move ? rules->hook_pull_with
                                                                : rules->hook_pull_against);
    const Vec pulled = vec_add(tee->velocity, pull);
    if (vec_shorter_than(pulled, rules->hook_pull_speed) ||
        vec_dot(pulled, pulled) < vec_dot(tee->velocity, tee->velocity)) {
        tee->velocity = pulled;
    }
}

void hook_step(const Turn *turn) {
    Hook *hook = &turn->tee->hook;
    const bool tee_is_lost =
        hook->state == HOOK_ON_TEE &&
        (!holds_tee(turn->step->old, turn->id) || hook->age >= turn->rules->hook_hold_time);
    if (turn->hook.pressed) {
        launch(turn);
    } else if (!turn->hook.down || tee_is_lost) {
        let_go(hook);
    }
    if (hook->state == HOOK_FLYING) {
        fly(turn);
    }
    if (hook->state == HOOK_ON_WALL || hook->state == HOOK_ON_TEE) {
        hook->age = count_up(hook->age);
    }
    if (hook->state == HOOK_ON_WALL) {
        pull_to_wall(turn);
    }
}

void hook_file_drag(const Step *step, PlayerId holder) {
    if (!holds_tee(step->old, holder)) {
        return;
    }
    const Rules *rules = step->rules;
    const PlayerId target = step->old->tees[holder].hook.target;
    const Vec offset = vec_sub(step->old->tees[target].position, step->old->tees[holder].position);
    if (!vec_shorter_than(offset, rules->hook_drag_slack)) {
        const Vec pull =
            speed_capped(rules, vec_share(offset, rules->hook_pull, rules->hook_reach));
        TeeRequests *tees = step->requests->tees;
        force_add(&tees[target].drag, vec_share(pull, -rules->hook_drag_target, RATIO_ONE));
        force_add(&tees[holder].drag, vec_share(pull, rules->hook_drag_holder, RATIO_ONE));
    }
}

void hook_take_drag(const Turn *turn) {
    const Vec drag = turn->step->requests->tees[turn->id].drag;
    Vec *velocity = &turn->tee->velocity;
    velocity->x = speed_toward_limit(velocity->x, drag.x, turn->rules->hook_pull_speed);
    velocity->y = speed_toward_limit(velocity->y, drag.y, turn->rules->hook_pull_speed);
}
