#include "shared/sim/tee.h"

#include "shared/sim/abilities.h"
#include "shared/sim/hook.h"
#include "shared/sim/machines.h"
#include "shared/sim/map_rules.h"
#include "shared/sim/melee.h"
#include "shared/sim/movement.h"
#include "shared/sim/race_tiles.h"
#include "shared/sim/speedup.h"
#include "shared/sim/tee_collision.h"
#include "shared/sim/terrain.h"
#include "shared/sim/weapon.h"

static InputButton read_button(Button before, Button now) {
    const bool pressed = now.presses != before.presses;
    return (InputButton){pressed, pressed || now.held};
}

static void read_input(TeeStep *context, const Input *before, const Input *input) {
    const Phase phase = context->step->old->stages[context->player->stage].phase;
    if (phase_halts_play(phase) || context->player->stance != STANCE_PLAYING) {
        return;
    }
    context->move = input->move;
    context->lag = MIN(input->lag, context->rules->lag_limit * LAG_PER_STEP);
    context->jump = read_button(before->jump, input->jump);
    if (tee_has_ability(context->tee, ABILITY_LIVE_FREEZE)) {
        context->move = 0;
        context->jump = (InputButton){0};
    }
    context->hook = read_button(before->hook, input->hook);
    context->fire = read_button(before->fire, input->fire);
    context->requested_weapon =
        input->weapon_presses != before->weapon_presses ? input->weapon : WEAPON_NONE;
}

// A frozen tee can only change weapons.
static TeeStep without_controls(TeeStep context) {
    context.move = 0;
    context.jump = context.hook = context.fire = (InputButton){0};
    return context;
}

static void step_alive(const TeeStep *context) {
    Tee *tee = context->tee;
    TeeRequests *requests = &context->step->requests->tees[context->id];
    tee->alarm = count_down(tee->alarm);
    tee->velocity = vec_add(tee->velocity, requests->explosion_impulse);
    movement_apply_input(context);
    if (context->race) {
        speedup_apply(context, false);
    }
    hook_step(context);
    tee_collision_push(context);
    weapon_step(context);
    hook_apply_drag(context);
    if (context->race) {
        machines_push(context);
        speedup_apply(context, true);
    }
    requests->races = context->race;
    requests->dashes = tee->dash.left > 0;
    requests->move.from = tee->position;
    requests->velocity = tee->velocity;
    if (requests->dashes) {
        ninja_dash(context);
        requests->velocity = tee->velocity; // the dash may be over
    } else {
        movement_move(context);
    }
    requests->move.to = tee->position;
    Fixed *longest = &context->step->requests->longest_move;
    *longest = MAX(*longest, vec_length_bound(move_delta(requests->move)));
}

static void step_dead(const TeeStep *context) {
    Tee *tee = context->tee;
    const int32_t lasts = MAX(context->race ? 0 : context->rules->respawn_most, tee->respawn_wait);
    const bool respawns_early =
        context->fire.down && tee->dead_for >= tee->respawn_wait && !context->player->eliminated;
    if (respawns_early || tee->dead_for >= lasts) {
        tee->state = TEE_ABSENT;
        tee->dead_for = 0;
    } else {
        tee->dead_for++;
    }
}

static inline TeeStep context_for(const StepContext *step, PlayerId id, Tee *next, Rules *scratch) {
    const bool race = step_is_race(step, step->old->players[id].stage);
    return (TeeStep){.step = step,
                     .rules = race ? rules_for_tee(step->rules, step->map, step->old, id, scratch)
                                   : rules_for(step->rules, id),
                     .id = id,
                     .player = &step->old->players[id],
                     .tee = next,
                     .race = race};
}

void tee_step(const StepContext *step, PlayerId id, const Input *input, Tee *next) {
    tee_copy(next, &step->old->tees[id]);
    Rules scratch;
    TeeStep context = context_for(step, id, next, &scratch);
    next->lap.clock = context.race && next->lap.clock > 0 ? count_up(next->lap.clock) : 0;
    read_input(&context, &next->input, input);
    next->input = *input;
    if (state_is_solid(step->old, id) && next->frozen > 0) {
        const TeeStep frozen_context = without_controls(context);
        next->frozen--;
        step_alive(&frozen_context);
        next->arms.trigger = context.fire.down; // so that it fires on thawing
    } else if (state_is_solid(step->old, id)) {
        step_alive(&context);
    } else if (next->state == TEE_DEAD) {
        step_dead(&context);
    }
    step->requests->tees[id].wants_spawn = next->state == TEE_ABSENT;
}

// Returns whether the tee survives the marks.
static bool apply_marks(const StepContext *step, PlayerId id, Tee *next) {
    Rules scratch;
    const TeeStep context = context_for(step, id, next, &scratch);
    const Vec from = step->requests->tees[id].move.from;
    if (context.race) {
        next->abilities.flags &= ~ABILITY_TUNED_NO_COLLISION;
        next->abilities.flags |= context.rules->tee_collision == 0 ? ABILITY_TUNED_NO_COLLISION : 0;
        machines_touch(&context, (StepMove){from, next->position});
    }
    return race_tiles_apply_along_move(&context, from);
}

void tee_finish_move(const StepContext *step, PlayerId id, Tee *next) {
    TeeRequests *requests = &step->requests->tees[id];
    const bool has_marks = requests->races || (step->map->marks.kinds & MARKS_OF_EVERY_MODE) != 0;
    const bool survives = !has_marks || apply_marks(step, id, next);
    if (next->life != step->old->tees[id].life) {
        requests->move.to = requests->move.from;
    }
    // DDNet's maps count on speed to carry a tee through death tiles.
    const bool may_skip = requests->races && step->map->settings.ddnet_rules != 0;
    requests->killed_by_map = !survives || terrain_kills(step->map, step->rules, next->position) ||
                              (!may_skip && terrain_kills_along(step->map, requests->move));
}
