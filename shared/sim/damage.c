#include "shared/sim/damage.h"

#include "shared/sim/flag.h"
#include "shared/sim/mode.h"

static void kill_tee(const CommitContext *commit, const Hit *hit) {
    State *state = commit->state;
    Player *victim = &state->players[hit->victim];
    const Stage *stage = commit_stage_of(commit, hit->victim);
    const Mode *mode = stage_mode(stage);
    const Kill info = {
        .victim = hit->victim,
        .killer = hit->attacker,
        .team = hit->team,
        .is_self_or_teammate =
            hit->attacker == hit->victim || teams_are_allied(hit->team, victim->team),
        .had_flag = flag_drop(commit, hit->victim),
    };
    if (stage_keeps_score(stage) && mode->score_kill != NULL) {
        mode->score_kill(commit, &info);
    }
    KillDetails details = {.ended_streak = (uint8_t)MIN(victim->streak, UINT8_MAX)};
    if (info.killer != NOBODY && info.killer != info.victim) {
        const Tee *killer = &state->tees[info.killer];
        details.has_health = true;
        details.health = (uint8_t)killer->health;
        details.armor = (uint8_t)killer->armor;
        if (!info.is_self_or_teammate && killer->state == TEE_ALIVE) {
            state->players[info.killer].streak++;
            details.streak = (uint8_t)MIN(state->players[info.killer].streak, UINT8_MAX);
        }
    }
    victim->streak = 0;
    victim->stance = STANCE_PLAYING;
    victim->eliminated = mode->one_life && phase_is_in_play(stage->phase);

    Tee *tee = &state->tees[hit->victim];
    *tee = tee_cleared(tee, TEE_DEAD);
    tee->dead_for = 1;
    tee->killer = hit->attacker;
    const Rules *rules = rules_for(commit->rules, hit->victim);
    tee->respawn_wait = mode->slow_respawn ? rules->respawn_penalty : rules->respawn_least;
    commit_emit(commit, victim->stage,
                (Event){.kind = EVENT_DEATH, .tee = hit->victim, .at = tee->position});
    if (!mode->race && !mode->tutorial) {
        commit_emit(commit, victim->stage,
                    (Event){.kind = EVENT_KILL,
                            .tee = hit->victim,
                            .other = hit->attacker,
                            .weapon = hit->weapon,
                            .kill = details});
    }
}

void damage_kill_self(const CommitContext *commit, PlayerId id, bool on_request) {
    kill_tee(commit, &(Hit){.victim = id, .attacker = id, .team = commit->state->players[id].team});
    if (on_request) {
        commit->state->tees[id].respawn_wait = rules_for(commit->rules, id)->respawn_penalty;
    }
}

static int32_t damage_of(const CommitContext *commit, const Hit *hit) {
    const Rules *rules = rules_for(commit->rules, hit->victim);
    const Stage *stage = commit_stage_of(commit, hit->victim);
    const Tee *tee = &commit->state->tees[hit->victim];
    if (hit->damage == 0 || phase_halts_play(stage->phase) || stage_mode(stage)->race) {
        return 0;
    }
    if (hit->attacker == hit->victim) {
        return rules->self_damage == 0 ? 0 : MAX(fixed_scale(hit->damage, rules->self_damage), 1);
    }
    if (rules->friendly_fire == 0 &&
        teams_are_allied(hit->team, commit->state->players[hit->victim].team)) {
        return 0;
    }
    return stage_is_instagib(stage, rules) ? tee->health + tee->armor : hit->damage;
}

static void subtract_damage(Tee *tee, int32_t damage) {
    const int32_t past_armor = tee->armor > 0 && damage > 1 ? 1 : 0;
    const int32_t absorbed = MIN(damage - past_armor, tee->armor);
    tee->armor -= absorbed;
    tee->health -= damage - absorbed;
}

void damage_apply(const CommitContext *commit, const Hit *hit) {
    if (!state_is_solid(commit->state, hit->victim)) {
        return;
    }
    Tee *tee = &commit->state->tees[hit->victim];
    const int32_t damage = damage_of(commit, hit);
    subtract_damage(tee, damage);
    tee->alarm = commit->rules->calm_time;
    commit_emit(commit, commit->state->players[hit->victim].stage,
                (Event){.kind = EVENT_HIT,
                        .tee = hit->victim,
                        .other = hit->attacker,
                        .weapon = hit->weapon,
                        .shot = (uint8_t)(hit->shot % SERIAL_CYCLE),
                        .amount = damage,
                        .angle = vec_angle(vec_sub(hit->source, tee->position))});
    if (tee->health <= 0) {
        kill_tee(commit, hit);
    }
}
