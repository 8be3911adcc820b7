// The hammer and the ninja's dash.
#include "sim/step.h"

#include "sim/terrain.h"

static void strike(const Turn *turn, const Target *target, Vec knock) {
    Requests *requests = turn->step->requests;
    const Projectile shot = weapon_shot(turn);
    force_add(&requests->tees[target->id].knock, knock);
    requests_add_hit(requests, weapon_hit(turn->rules, &shot, target->id, shot.origin));
    const Vec between = vec_share(vec_sub(target->position, target->nearest), 1, 2);
    turn_announce(turn, (Event){.kind = EVENT_STRIKE,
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

void hammer_fire(const Turn *turn) {
    const Rules *rules = turn->rules;
    Tee *tee = turn->tee;
    const Vec reach = vec_add(tee->position, vec_toward(tee->input.aim, rules->muzzle));
    const Vec head = terrain_trace(turn->step->map, tee->position, reach).end;
    const Sweep sweep = {turn->player->stage,  turn->id,        head, head,
                         rules->hammer_radius, .lag = turn->lag};
    Target targets[MAX_PLAYERS];
    const int32_t count = step_find_targets(turn->step, &sweep, targets);
    for (int32_t i = 0; i < count; i++) {
        if (terrain_is_clear(turn->step->map, head, targets[i].position)) {
            strike(turn, &targets[i],
                   hammer_knock(rules, vec_sub(targets[i].position, tee->position)));
            turn->step->requests->tees[targets[i].id].thaws = true;
            tee->arms.reload = rules->hammer_hit_reload;
        }
    }
}

void ninja_fire(const Turn *turn) {
    Tee *tee = turn->tee;
    tee->dash = (Dash){.left = turn->rules->ninja_dash_time,
                       .angle = tee->input.aim,
                       .speed_before = MIN(vec_length(tee->velocity), turn->rules->top_speed)};
}

void ninja_dash(const Turn *turn) {
    const Rules *rules = turn->rules;
    Tee *tee = turn->tee;
    Dash *dash = &tee->dash;
    tee->velocity = vec_toward(dash->angle, rules->ninja_dash_length / rules->ninja_dash_time);
    const Vec travel = stoppers_limit(turn, tee->velocity);
    const Vec end = terrain_slide(turn->step->map, TEE_SHAPE, tee->position, travel).end;

    const Sweep sweep = {
        turn->player->stage, turn->id, tee->position, end, .radius = rules->ninja_radius,
        .takes_a_step = true};
    Target targets[MAX_PLAYERS];
    const int32_t count = step_find_targets(turn->step, &sweep, targets);
    for (int32_t i = 0; i < count; i++) {
        if (!id_set_has(&dash->struck, targets[i].id)) {
            id_set_add(&dash->struck, targets[i].id);
            strike(turn, &targets[i], (Vec){0, -rules->ninja_lift});
        }
    }
    tee->position = end;
    if (--dash->left == 0) {
        tee->velocity = vec_toward(dash->angle, dash->speed_before);
    }
}
