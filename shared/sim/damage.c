// Wounds and deaths.
#include "sim/mode.h"

void tee_withdraw(const Referee *referee, PlayerId id) {
    flag_drop(referee, id);
    referee->state->tees[id] = tee_after_life(&referee->state->tees[id], TEE_ABSENT);
    referee->state->players[id].stance = STANCE_PLAYING;
    referee->state->players[id].streak = 0;
}

static void kill(const Referee *referee, const Hit *hit) {
    State *state = referee->state;
    Player *victim = &state->players[hit->victim];
    const Stage *stage = referee_stage_of(referee, hit->victim);
    const Mode *mode = stage_mode(stage);
    const Kill deed = {
        .victim = hit->victim,
        .killer = hit->attacker,
        .team = hit->team,
        .blunder = hit->attacker == hit->victim || teams_are_allied(hit->team, victim->team),
        .had_flag = flag_drop(referee, hit->victim),
    };
    if (!phase_is_still(stage->phase) && !stage_is_suspended(stage) && mode->score_kill != NULL) {
        mode->score_kill(referee, &deed);
    }
    if (!deed.blunder && deed.killer != NOBODY && state->tees[deed.killer].state == TEE_ALIVE) {
        state->players[deed.killer].streak++;
    }
    victim->streak = 0;
    victim->stance = STANCE_PLAYING;
    victim->eliminated = mode->one_life && phase_is_fight(stage->phase);

    Tee *tee = &state->tees[hit->victim];
    *tee = tee_after_life(tee, TEE_DEBRIS);
    tee->dead_for = 1;
    tee->killer = hit->attacker;
    tee->respawn_wait =
        mode->slow_respawn ? referee->rules->respawn_penalty : referee->rules->respawn_least;
    referee_announce(referee, victim->stage,
                     (Event){.kind = EVENT_DEATH, .tee = hit->victim, .at = tee->position});
    if (!mode->race) {
        referee_announce(referee, victim->stage,
                         (Event){.kind = EVENT_KILL,
                                 .tee = hit->victim,
                                 .other = hit->attacker,
                                 .weapon = hit->weapon});
    }
}

void damage_perish(const Referee *referee, PlayerId id, bool by_wish) {
    kill(referee, &(Hit){.victim = id, .attacker = id, .team = referee->state->players[id].team});
    if (by_wish) {
        referee->state->tees[id].respawn_wait = referee->rules->respawn_penalty;
    }
}

static int32_t damage_of(const Referee *referee, const Hit *hit) {
    const Rules *rules = referee->rules;
    const Stage *stage = referee_stage_of(referee, hit->victim);
    const Tee *tee = &referee->state->tees[hit->victim];
    if (hit->damage == 0 || phase_is_still(stage->phase) || stage_mode(stage)->race) {
        return 0;
    }
    if (hit->attacker == hit->victim) {
        return rules->self_damage == 0 ? 0 : MAX(fixed_scale(hit->damage, rules->self_damage), 1);
    }
    if (rules->friendly_fire == 0 &&
        teams_are_allied(hit->team, referee->state->players[hit->victim].team)) {
        return 0;
    }
    return stage_is_instagib(stage, rules) ? tee->health + tee->armor : hit->damage;
}

static void wound(Tee *tee, int32_t damage) {
    const int32_t past_armor = tee->armor > 0 && damage > 1 ? 1 : 0;
    const int32_t absorbed = MIN(damage - past_armor, tee->armor);
    tee->armor -= absorbed;
    tee->health -= damage - absorbed;
}

void damage_apply(const Referee *referee, const Hit *hit) {
    if (!state_is_solid(referee->state, hit->victim)) {
        return;
    }
    Tee *tee = &referee->state->tees[hit->victim];
    const int32_t damage = damage_of(referee, hit);
    wound(tee, damage);
    tee->alarm = referee->rules->calm_time;
    referee_announce(referee, referee->state->players[hit->victim].stage,
                     (Event){.kind = EVENT_HIT,
                             .tee = hit->victim,
                             .other = hit->attacker,
                             .weapon = hit->weapon,
                             .shot = (uint8_t)(hit->shot % SERIAL_CYCLE),
                             .amount = damage,
                             .angle = vec_angle(vec_sub(hit->source, tee->position))});
    if (tee->health <= 0) {
        kill(referee, hit);
    }
}
