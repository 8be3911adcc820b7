#include "shared/sim/machines.h"

#include "shared/sim/abilities.h"
#include "shared/sim/blast.h"
#include "shared/sim/inventory.h"
#include "shared/sim/machine_motion.h"
#include "shared/sim/machine_target.h"
#include "shared/sim/mode.h"
#include "shared/sim/race.h"
#include "shared/sim/velocity.h"

#include <string.h>

enum {
    LASER_RADIUS = 28 * UNIT,
    BULLET_RADIUS = 29 * UNIT,
    DRAGGER_SLACK = 28 * UNIT,
    SEEN_WITHIN = 1200 * UNIT,
};

static bool is_on(const TeeStep *context, const Machine *machine) {
    return switch_is_on(context->step->old, context->player->stage, machine->mark.number);
}

// It takes a new tee only when machines move.
static Vec drag(const TeeStep *context, const Machine *dragger) {
    const StepContext *step = context->step;
    const bool may_hold = dragger_holds(step->map, dragger, &step->old->tees[context->id]) ||
                          step_starts_beat(state_game_step(step->old), BEATS_PER_MOVE);
    if (!may_hold || !machine_chooses(step->map, step->grid, dragger, context->id)) {
        return (Vec){0, 0};
    }
    const int32_t bit = dragger_bit(step->map, dragger);
    context->tee->dragged_by[bit / 32] |= 1U << bit % 32;
    const Vec offset = vec_sub(machine_position(step->map, dragger, state_game_step(step->old)),
                               context->tee->position);
    return vec_with_length(
        offset, vec_shorter_than(offset, DRAGGER_SLACK) ? 0 : accel_per_step(dragger->mark.accel));
}

static Vec bullet_blast(const TeeStep *context, const Machine *machine) {
    const FreezeBullet bullet =
        freeze_bullet_at(context->step->map, machine, state_game_step(context->step->old));
    return bullet.has_bounced && is_on(context, machine)
               ? blast_push(context->rules, vec_sub(context->tee->position, bullet.wall))
               : (Vec){0, 0};
}

void machines_push(const TeeStep *context) {
    const Map *map = context->step->map;
    if (!context->race || map->machines.all.count == 0) {
        return;
    }
    Tee *tee = context->tee;
    memset(tee->dragged_by, 0, sizeof tee->dragged_by);
    const Box box = box_around(tee->position, tee->position, context->rules->blast_radius);
    FOR_EACH_MACHINE_NEAR (machine, map, box) {
        const Mark *mark = &machine->mark;
        if (mark->kind == MARK_DRAGGER || (mark->kind == MARK_FREEZE_BULLET && mark->explodes)) {
            const Vec push = mark->kind == MARK_DRAGGER ? drag(context, machine)
                                                        : bullet_blast(context, machine);
            tee->velocity = velocity_clamped(context->rules, vec_add(tee->velocity, push));
        }
    }
}

static bool freezes(const Map *map, const Machine *machine, uint32_t step, Vec centre) {
    if (machine->mark.kind == MARK_FREEZE_LASER) {
        const Vec from = machine_position(map, machine, step);
        if (!vec_shorter_than(vec_sub(centre, from), machine->mark.range * UNIT + LASER_RADIUS)) {
            return false;
        }
        const Vec nearest =
            segment_nearest_point(from, freeze_laser_end(map, machine, step), centre);
        return vec_shorter_than(vec_sub(centre, nearest), LASER_RADIUS);
    }
    if (machine->mark.kind != MARK_FREEZE_BULLET || machine->mark.harmless) {
        return false;
    }
    const FreezeBullet before = freeze_bullet_at(map, machine, step - 1);
    const FreezeBullet bullet = freeze_bullet_at(map, machine, step);
    return !bullet.is_gone && !before.is_gone &&
           vec_shorter_than(
               vec_sub(centre, segment_nearest_point(before.position, bullet.position, centre)),
               BULLET_RADIUS);
}

static void disarm(const TeeStep *context, const Mark *remover) {
    Inventory *arms = &context->tee->arms;
    const int32_t taken = mark_weapons(remover);
    if ((arms->owned & taken) != 0 || (remover->weapon == WEAPON_NINJA && arms->ninja_left > 0)) {
        inventory_keep_only(arms, ~taken);
        tee_step_emit(context, (Event){.kind = EVENT_DISARMED, .weapon = (Weapon)remover->weapon});
    }
}

void machines_touch(const TeeStep *context, StepMove move) {
    const Map *map = context->step->map;
    const uint32_t step = state_game_step(context->step->old) + 1;
    const Box box =
        box_around(move.from, move.to, MAX(context->rules->pickup_radius, BULLET_RADIUS));
    FOR_EACH_MACHINE_NEAR (machine, map, box) {
        if (!is_on(context, machine)) {
            continue;
        }
        if (freezes(map, machine, step, move.to)) {
            tee_freeze(context->rules, context->tee, context->rules->freeze_time);
        } else if (machine->mark.kind == MARK_WEAPON_REMOVER &&
                   move_touches_circle(move, machine_position(map, machine, step),
                                       context->rules->pickup_radius)) {
            disarm(context, &machine->mark);
        }
    }
}

void machines_emit_blasts(const CommitContext *commit, const TeeGrid *old) {
    const Machines *machines = &commit->map->machines;
    for (int32_t i = 0; i < machines->all.count; i++) {
        const Machine *machine = &machines->all.items[i];
        const FreezeBullet bullet =
            machine->mark.kind == MARK_FREEZE_BULLET && machine->mark.explodes
                ? freeze_bullet_at(commit->map, machine, state_game_step(old->state))
                : (FreezeBullet){0};
        if (!bullet.has_bounced) {
            continue;
        }
        FOR_EACH_ID (stage, commit->state->stage_ids) {
            IdList near;
            tee_grid_query(old, stage, box_around(bullet.wall, bullet.wall, SEEN_WITHIN), &near);
            if (near.count > 0 && stage_mode(&commit->state->stages[stage])->race &&
                switch_is_on(old->state, stage, machine->mark.number)) {
                commit_emit(commit, stage,
                            (Event){.kind = EVENT_MACHINE_BLAST, .tee = NOBODY, .at = bullet.wall});
            }
        }
    }
}
