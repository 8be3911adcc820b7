#include "shared/sim/hook.h"

#include "shared/sim/attack_sweep.h"
#include "shared/sim/terrain.h"
#include "shared/sim/velocity.h"

// A step's pull applies fully or not at all, so its size affects a swing. Teeworlds pulls 50 times
// a second, which is matched here by pulling on five steps out of six.
enum { PULL_CYCLE = 6, PULL_SKIPPED = 4 };

static void release(Hook *hook) {
    hook->state = HOOK_IDLE;
    hook->age = 0;
}

static bool holds_tee(const State *state, PlayerId holder) {
    const Hook *hook = &state->tees[holder].hook;
    return hook->state == HOOK_ON_TEE && state_is_solid(state, hook->target) &&
           state_can_interact(state, holder, hook->target) &&
           state->tees[hook->target].life == hook->target_life;
}

static void fire(const TeeStep *context) {
    Tee *tee = context->tee;
    const Vec start =
        vec_add(tee->position, vec_from_angle(tee->input.aim, context->rules->hook_start));
    release(&tee->hook);
    tee->hook.state = HOOK_FLYING;
    tee->hook.tip =
        terrain_raycast_hook(context->step->map, context->race, tee->position, start).end;
    tee->hook.angle = tee->input.aim;
    tee->hook.lag = context->lag;
    tee_step_emit(context, (Event){.kind = EVENT_HOOK_FIRE});
}

static void fly(const TeeStep *context) {
    const Rules *rules = context->rules;
    const Vec centre = context->tee->position;
    Hook *hook = &context->tee->hook;
    Vec goal = vec_add(hook->tip, vec_from_angle(hook->angle, rules->hook_speed));
    const bool out_of_reach = !vec_shorter_than(vec_sub(goal, centre), rules->hook_reach + 1);
    if (out_of_reach) {
        goal = vec_add(centre, vec_with_length(vec_sub(goal, centre), rules->hook_reach));
    }
    const RayHit ray = terrain_raycast_hook(context->step->map, context->race, hook->tip, goal);
    const AttackSweep sweep = {
        context->player->stage,   context->id,      hook->tip,           ray.end,
        rules->hook_catch_radius, .lag = hook->lag, .lasts_a_step = true};
    const SweepTarget target = attack_sweep_first_target(context->step, &sweep);
    hook->tip = ray.end;
    if (target.id != NOBODY) {
        hook->state = HOOK_ON_TEE;
        hook->target = target.id;
        hook->target_life = context->step->old->tees[target.id].life;
        tee_step_emit(context, (Event){.kind = EVENT_HOOK_TEE});
    } else if (out_of_reach) {
        release(hook);
    } else if (ray.tile == TILE_SOLID) {
        hook->state = HOOK_ON_WALL;
        tee_step_emit(context, (Event){.kind = EVENT_HOOK_WALL});
    } else if (ray.tile == TILE_UNHOOKABLE) {
        release(hook);
        tee_step_emit(context, (Event){.kind = EVENT_HOOK_REFUSED, .at = ray.end});
    }
}

static void pull_to_wall(const TeeStep *context) {
    const Rules *rules = context->rules;
    Tee *tee = context->tee;
    const Vec offset = vec_sub(tee->hook.tip, tee->position);
    if (tee->hook.age % PULL_CYCLE == PULL_SKIPPED || vec_shorter_than(offset, rules->hook_slack)) {
        return;
    }
    Vec pull = vec_with_length(offset, int_mul_div(rules->hook_pull, PULL_CYCLE, PULL_CYCLE - 1));
    pull.y = pull.y > 0 ? fixed_scale(pull.y, rules->hook_pull_down) : pull.y;
    pull.x = fixed_scale(pull.x, int_sign(pull.x) == context->move ? rules->hook_pull_with
                                                                   : rules->hook_pull_against);
    const Vec pulled = vec_add(tee->velocity, pull);
    if (vec_shorter_than(pulled, rules->hook_pull_speed) ||
        vec_dot(pulled, pulled) < vec_dot(tee->velocity, tee->velocity)) {
        tee->velocity = pulled;
    }
}

void hook_step(const TeeStep *context) {
    Hook *hook = &context->tee->hook;
    const bool tee_is_lost =
        hook->state == HOOK_ON_TEE && (!holds_tee(context->step->old, context->id) ||
                                       hook->age >= context->rules->hook_hold_time);
    if (context->hook.pressed) {
        fire(context);
    } else if (!context->hook.down || tee_is_lost) {
        release(hook);
    }
    if (hook->state == HOOK_FLYING) {
        fly(context);
    }
    if (hook->state == HOOK_ON_WALL || hook->state == HOOK_ON_TEE) {
        hook->age = count_up(hook->age);
    }
    if (hook->state == HOOK_ON_WALL) {
        pull_to_wall(context);
    }
}

void hook_request_drag(const StepContext *step, PlayerId holder) {
    if (!holds_tee(step->old, holder)) {
        return;
    }
    const Rules *rules = rules_for(step->rules, holder);
    const PlayerId target = step->old->tees[holder].hook.target;
    const Vec offset = vec_sub(step->old->tees[target].position, step->old->tees[holder].position);
    if (!vec_shorter_than(offset, rules->hook_drag_slack)) {
        const Vec pull =
            velocity_clamped(rules, vec_mul_div(offset, rules->hook_pull, rules->hook_reach));
        TeeRequests *tees = step->requests->tees;
        impulse_add(&tees[target].hook_drag,
                    vec_mul_div(pull, -rules->hook_drag_target, RATIO_ONE));
        impulse_add(&tees[holder].hook_drag, vec_mul_div(pull, rules->hook_drag_holder, RATIO_ONE));
    }
}

void hook_apply_drag(const TeeStep *context) {
    const Vec drag = context->step->requests->tees[context->id].hook_drag;
    Vec *velocity = &context->tee->velocity;
    velocity->x = speed_add_clamped(velocity->x, drag.x, context->rules->hook_pull_speed);
    velocity->y = speed_add_clamped(velocity->y, drag.y, context->rules->hook_pull_speed);
}
