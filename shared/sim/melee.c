#include "shared/sim/melee.h"

#include "shared/sim/abilities.h"
#include "shared/sim/attack_sweep.h"
#include "shared/sim/shot.h"
#include "shared/sim/stopper.h"
#include "shared/sim/terrain.h"

static void strike(const TeeStep *context, const SweepTarget *target, Vec knock) {
    Requests *requests = context->step->requests;
    const Projectile shot = shot_from_tee(context);
    impulse_add(&requests->tees[target->id].knockback, knock);
    requests_add_hit(requests, shot_hit(context->rules, &shot, target->id, shot.origin));
    const Vec between = vec_mul_div(vec_sub(target->position, target->nearest), 1, 2);
    tee_step_emit(context, (Event){.kind = EVENT_STRIKE,
                                   .weapon = shot.weapon,
                                   .shot = shot.shot,
                                   .at = vec_add(target->nearest, between)});
}

static Vec hammer_knock(const Rules *rules, Vec toward_victim) {
    Vec direction = vec_with_length(toward_victim, RATIO_ONE);
    direction.y -= rules->hammer_bias;
    Vec knock = vec_with_length(direction, rules->hammer_knock);
    knock.y -= rules->hammer_lift;
    return knock;
}

void hammer_fire(const TeeStep *context) {
    const Rules *rules = context->rules;
    Tee *tee = context->tee;
    const Vec reach = vec_add(tee->position, vec_from_angle(tee->input.aim, rules->muzzle));
    const bool passes_walls = step_has_ddnet_rules(context->step, context->player->stage);
    const Vec head =
        passes_walls ? reach : terrain_raycast(context->step->map, tee->position, reach).end;
    const AttackSweep sweep = {
        context->player->stage,
        context->id,
        head,
        head,
        rules->hammer_radius,
        .lag = context->lag,
        .spares_others = !weapon_hits_others(context->step->old, context->id, WEAPON_HAMMER)};
    SweepTarget targets[MAX_PLAYERS];
    const int32_t count = attack_sweep_targets(context->step, &sweep, targets);
    for (int32_t i = 0; i < count; i++) {
        if (passes_walls || terrain_line_is_clear(context->step->map, head, targets[i].position)) {
            strike(context, &targets[i],
                   hammer_knock(rules, vec_sub(targets[i].position, tee->position)));
            context->step->requests->tees[targets[i].id].unfreezes = true;
            tee->arms.reload = rules->hammer_hit_reload;
        }
    }
}

void ninja_fire(const TeeStep *context) {
    Tee *tee = context->tee;
    tee->dash = (Dash){.left = context->rules->ninja_dash_time,
                       .angle = tee->input.aim,
                       .speed_before = MIN(vec_length(tee->velocity), context->rules->top_speed)};
}

void ninja_dash(const TeeStep *context) {
    const Rules *rules = context->rules;
    Tee *tee = context->tee;
    Dash *dash = &tee->dash;
    tee->velocity = vec_from_angle(dash->angle, rules->ninja_dash_length / rules->ninja_dash_time);
    const Vec travel = stoppers_limit(context, tee->velocity);
    const Vec end = terrain_slide(context->step->map, TEE_SHAPE, tee->position, travel).end;

    const AttackSweep sweep = {
        context->player->stage,        context->id,         tee->position, end,
        .radius = rules->ninja_radius, .lasts_a_step = true};
    SweepTarget targets[MAX_PLAYERS];
    const int32_t count = attack_sweep_targets(context->step, &sweep, targets);
    for (int32_t i = 0; i < count; i++) {
        if (!id_set_has(&dash->struck, targets[i].id)) {
            id_set_add(&dash->struck, targets[i].id);
            strike(context, &targets[i], (Vec){0, -rules->ninja_lift});
        }
    }
    tee->position = end;
    if (--dash->left == 0) {
        tee->velocity = vec_from_angle(dash->angle, dash->speed_before);
    }
}
