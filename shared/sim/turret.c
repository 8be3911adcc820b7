#include "shared/sim/turret.h"

#include "shared/sim/attack_sweep.h"
#include "shared/sim/blast.h"
#include "shared/sim/machine_motion.h"
#include "shared/sim/machine_target.h"
#include "shared/sim/map_rules.h"
#include "shared/sim/mode.h"
#include "shared/sim/terrain.h"

#include <string.h>

enum {
    RELOAD_BEATS = 16,
    SHOT_RADIUS = 28 * UNIT,
    // It flies 1 unit in its first beat and 1.1 times as far in each next: so 10 × (1.1^n - 1) in
    // n beats. This is the base-2 logarithm of that power's growth in a step.
    GROWTH_LOG2 = 7510,
    FLIGHT_SCALE = 10 * UNIT,
};

Vec turret_shot_position(const TurretShot *shot, int32_t age) {
    const int32_t exponent = CLAMP(age - 1, 0, TURRET_SHOT_STEPS) * GROWTH_LOG2;
    const int32_t doublings = exponent / RATIO_ONE + 1;
    const Fixed grown = fixed_scale(FLIGHT_SCALE << doublings,
                                    ratio_exp2_negative((int64_t)doublings * RATIO_ONE - exponent));
    return vec_add(shot->origin, vec_from_angle(shot->angle, MAX(grown - FLIGHT_SCALE, 0)));
}

// It affects the tees that can touch its target, and the nearest of them only.
static SweepTarget first_tee(const StepContext *step, const TurretShot *shot, Vec from, Vec to,
                             Fixed radius) {
    const AttackSweep sweep = {shot->stage, shot->target, from, to, radius, .hits_attacker = true};
    return attack_sweep_first_target(step, &sweep);
}

static void explode(const StepContext *step, const TurretShot *shot, Vec centre) {
    const SweepTarget pushed = first_tee(step, shot, centre, centre, step->rules->blast_radius);
    if (pushed.id != NOBODY) {
        Rules scratch;
        const Rules *rules = rules_for_tee(step->rules, step->map, step->old, pushed.id, &scratch);
        impulse_add(&step->requests->tees[pushed.id].explosion_impulse,
                    blast_push(rules, vec_sub(pushed.position, centre)));
    }
    step_emit(
        step, shot->stage,
        (Event){
            .kind = EVENT_MACHINE_BLAST, .tee = shot->target, .shot = shot->serial, .at = centre});
}

void turret_shot_step(const StepContext *step, const TurretShot *old, TurretShot *next) {
    *next = *old;
    const Vec from = turret_shot_position(old, old->age);
    const RayHit ray =
        terrain_raycast_past(step->map, RAY_MACHINE, from, turret_shot_position(old, old->age + 1));
    const SweepTarget hit = first_tee(step, old, from, ray.end, SHOT_RADIUS);
    if (hit.id != NOBODY) {
        TeeRequests *requests = &step->requests->tees[hit.id];
        requests->unfreezes |= old->thaws;
        requests->freezes |= !old->thaws;
    }
    const bool has_hit = hit.id != NOBODY || ray.tile != TILE_AIR;
    if (has_hit && old->explodes) {
        explode(step, old, hit.id != NOBODY ? from : ray.end);
    }
    next->age = has_hit || old->age >= TURRET_SHOT_STEPS ? 0 : old->age + 1;
}

// A newer shot replaces one with the same identity.
static void add_shot(State *state, TurretShot shot) {
    TurretShot *list = state->turret_shots;
    int32_t at = state->turret_shot_count;
    while (at > 0 && turret_shot_identity(&list[at - 1]) >= turret_shot_identity(&shot)) {
        at--;
    }
    if (at == state->turret_shot_count ||
        turret_shot_identity(&list[at]) != turret_shot_identity(&shot)) {
        if (state->turret_shot_count == MAX_TURRET_SHOTS) {
            return;
        }
        memmove(&list[at + 1], &list[at], (size_t)(state->turret_shot_count++ - at) * sizeof *list);
    }
    list[at] = shot;
}

static void fire_at(const CommitContext *commit, const TeeGrid *old, PlayerId id) {
    const Vec place = old->state->tees[id].position;
    const Box box = {place, place};
    FOR_EACH_MACHINE_NEAR (turret, commit->map, box) {
        if (turret->mark.kind == MARK_TURRET && machine_chooses(commit->map, old, turret, id)) {
            const Vec origin = machine_position(commit->map, turret, state_game_step(old->state));
            add_shot(commit->state, (TurretShot){.target = id,
                                                 .serial = ++commit->state->tees[id].turret_shots,
                                                 .thaws = turret->mark.thaws,
                                                 .explodes = turret->mark.explodes,
                                                 .stage = old->state->players[id].stage,
                                                 .origin = origin,
                                                 .angle = vec_angle(vec_sub(place, origin)),
                                                 .age = 1});
        }
    }
}

void turrets_commit(const CommitContext *commit, const TeeGrid *old) {
    State *state = commit->state;
    int32_t kept = 0;
    for (int32_t i = 0; i < state->turret_shot_count; i++) {
        const TurretShot *shot = &state->turret_shots[i];
        if (shot->age > 0 && state_is_solid(state, shot->target) &&
            state->players[shot->target].stage == shot->stage) {
            state->turret_shots[kept++] = *shot;
        }
    }
    state->turret_shot_count = kept;
    if (marks_have(&commit->map->marks, MARK_TURRET) &&
        step_starts_beat(state_game_step(state), RELOAD_BEATS)) {
        FOR_EACH_ID (id, old->solid) {
            if (stage_mode(commit_stage_of(commit, id))->race) {
                fire_at(commit, old, id);
            }
        }
    }
}
