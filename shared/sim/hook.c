#include "shared/sim/hook.h"

#include "shared/sim/abilities.h"
#include "shared/sim/attack_sweep.h"
#include "shared/sim/map_rules.h"
#include "shared/sim/teleport.h"
#include "shared/sim/terrain.h"
#include "shared/sim/velocity.h"

// A step's pull applies fully or not at all, so its size affects a swing. Teeworlds pulls 50 times
// a second, which is matched here by pulling on five steps out of six.
enum { PULL_CYCLE = 6, PULL_SKIPPED = 4 };

// A drag grows with distance over the reach, which a map may tune down to nothing.
enum { SHORTEST_DRAG_SCALE = 50 * UNIT };

static bool holds_tee(const State *state, PlayerId holder) {
    const Hook *hook = &state->tees[holder].hook;
    return hook->state == HOOK_ON_TEE && state_is_solid(state, hook->target) &&
           state_can_interact(state, holder, hook->target) &&
           state->tees[hook->target].life == hook->target_life;
}

static Vec start_of_flight(const TeeStep *context, Vec from) {
    const Vec start =
        vec_add(from, vec_from_angle(context->tee->input.aim, context->rules->hook_start));
    return terrain_raycast_past(context->step->map, context->race ? RAY_RACE_HOOK_TIP : RAY_PLAIN,
                                from, start)
        .end;
}

static void fire(const TeeStep *context) {
    Tee *tee = context->tee;
    hook_release(&tee->hook);
    tee->hook.state = HOOK_FLYING;
    tee->hook.tip = start_of_flight(context, tee->position);
    tee->hook.angle = tee->input.aim;
    tee->hook.lag = context->lag;
    tee_step_emit(context, (Event){.kind = EVENT_HOOK_FIRE});
}

// It goes on along the present aim, with its full reach.
static void leave_exit(const TeeStep *context, int32_t exit) {
    Hook *hook = &context->tee->hook;
    const Vec from = teleport_exit_position(context->step->map, exit);
    hook->exit = 1 + exit;
    hook->angle = context->tee->input.aim;
    hook->tip = start_of_flight(context, from);
}

static void fly(const TeeStep *context) {
    const Rules *rules = context->rules;
    const Map *map = context->step->map;
    Hook *hook = &context->tee->hook;
    const Vec centre = hook->exit > 0 && hook->exit <= map->marks.exits.count
                           ? teleport_exit_position(map, hook->exit - 1)
                           : context->tee->position;
    Vec goal = vec_add(hook->tip, vec_from_angle(hook->angle, rules->hook_speed));
    const bool out_of_reach = !vec_shorter_than(vec_sub(goal, centre), rules->hook_reach + 1);
    if (out_of_reach) {
        goal = vec_add(centre, vec_with_length(vec_sub(goal, centre), rules->hook_reach));
    }
    RayHit ray = terrain_raycast_hook(map, context->race, hook->tip, goal);
    const Passage passage = context->race
                                ? teleport_find_passage(context->step, MARK_HOOK_TELEPORT,
                                                        (StepMove){hook->tip, ray.end}, context->id)
                                : (Passage){0};
    ray.end = passage.found ? passage.entrance : ray.end;
    const AttackSweep sweep = {context->player->stage,
                               context->id,
                               hook->tip,
                               ray.end,
                               rules->hook_catch_radius,
                               .lag = hook->lag,
                               .spares_others = rules->tee_hooking == 0 ||
                                                tee_has_ability(context->tee, ABILITY_NO_HOOKING),
                               .lasts_a_step = true};
    const SweepTarget target = attack_sweep_first_target(context->step, &sweep);
    hook->tip = ray.end;
    if (target.id != NOBODY) {
        hook->state = HOOK_ON_TEE;
        hook->target = target.id;
        hook->target_life = context->step->old->tees[target.id].life;
        tee_step_emit(context, (Event){.kind = EVENT_HOOK_TEE});
    } else if (passage.found) {
        leave_exit(context, passage.exit);
    } else if (out_of_reach) {
        hook_release(hook);
    } else if (ray.tile == TILE_SOLID) {
        hook->state = HOOK_ON_WALL;
        tee_step_emit(context, (Event){.kind = EVENT_HOOK_WALL});
    } else if (ray.tile == TILE_UNHOOKABLE) {
        hook_release(hook);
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
    const bool is_timed_out = hook->age >= context->rules->hook_hold_time &&
                              context->rules->endless_hook == 0 &&
                              !tee_has_ability(context->tee, ABILITY_ENDLESS_HOOK);
    const bool tee_is_lost =
        hook->state == HOOK_ON_TEE && (!holds_tee(context->step->old, context->id) || is_timed_out);
    if (context->hook.pressed) {
        fire(context);
    } else if (!context->hook.down || tee_is_lost) {
        hook_release(hook);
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
    Rules scratch;
    const Rules *rules = rules_for_tee(step->rules, step->map, step->old, holder, &scratch);
    const PlayerId target = step->old->tees[holder].hook.target;
    const Vec offset = vec_sub(step->old->tees[target].position, step->old->tees[holder].position);
    if (!vec_shorter_than(offset, rules->hook_drag_slack)) {
        const Vec pull =
            velocity_clamped(rules, vec_mul_div(offset, rules->hook_pull,
                                                MAX(rules->hook_reach, SHORTEST_DRAG_SCALE)));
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
