// The order of things in a tee's step.
#include "sim/step.h"

#include "sim/terrain.h"

static Key key_of(Button before, Button now) {
    const bool pressed = now.presses != before.presses;
    return (Key){pressed, pressed || now.held};
}

static void read_input(Turn *turn, const Input *before, const Input *input) {
    const Phase phase = turn->step->old->stages[turn->player->stage].phase;
    if (phase_is_still(phase) || turn->player->stance != STANCE_PLAYING) {
        return;
    }
    turn->move = input->move;
    turn->lag = MIN(input->lag, turn->rules->lag_limit * LAG_PER_STEP);
    turn->jump = key_of(before->jump, input->jump);
    turn->hook = key_of(before->hook, input->hook);
    turn->fire = key_of(before->fire, input->fire);
    turn->asked_for = input->weapon_presses != before->weapon_presses ? input->weapon : WEAPON_NONE;
}

// The frozen can only change weapons.
static Turn numbed(Turn turn) {
    turn.move = 0;
    turn.jump = turn.hook = turn.fire = (Key){0};
    return turn;
}

static void step_alive(const Turn *turn) {
    Tee *tee = turn->tee;
    TeeRequests *requests = &turn->step->requests->tees[turn->id];
    tee->alarm = count_down(tee->alarm);
    tee->velocity = vec_add(tee->velocity, requests->blast);
    movement_control(turn);
    if (turn->race) {
        course_speed_up(turn);
    }
    hook_step(turn);
    contact_push(turn);
    weapon_step(turn);
    hook_take_drag(turn);
    requests->races = turn->race;
    requests->dashes = tee->dash.left > 0;
    requests->move.from = tee->position;
    if (requests->dashes) {
        ninja_dash(turn);
    } else {
        movement_travel(turn);
    }
    requests->move.to = tee->position;
    Fixed *longest = &turn->step->requests->longest_move;
    *longest = MAX(*longest, vec_length_bound(move_travel(requests->move)));
}

static void step_debris(const Turn *turn) {
    Tee *tee = turn->tee;
    const int32_t lasts = MAX(turn->race ? 0 : turn->rules->respawn_most, tee->respawn_wait);
    const bool impatient =
        turn->fire.down && tee->dead_for >= tee->respawn_wait && !turn->player->eliminated;
    if (impatient || tee->dead_for >= lasts) {
        tee->state = TEE_ABSENT;
        tee->dead_for = 0;
    } else {
        tee->dead_for++;
    }
}

static Turn turn_of(const Step *step, PlayerId id, Tee *next) {
    return (Turn){.step = step,
                  .rules = step->rules,
                  .id = id,
                  .player = &step->old->players[id],
                  .tee = next,
                  .race = step_is_race(step, step->old->players[id].stage)};
}

void tee_step(const Step *step, PlayerId id, const Input *input, Tee *next) {
    *next = step->old->tees[id];
    Turn turn = turn_of(step, id, next);
    read_input(&turn, &next->input, input);
    next->input = *input;
    if (state_is_solid(step->old, id) && next->frozen > 0) {
        const Turn numb = numbed(turn);
        next->frozen--;
        step_alive(&numb);
        next->arms.trigger = turn.fire.down; // so that it fires on thawing
    } else if (state_is_solid(step->old, id)) {
        step_alive(&turn);
    } else if (next->state == TEE_DEBRIS) {
        step_debris(&turn);
    }
    step->requests->tees[id].wants_spawn = next->state == TEE_ABSENT;
}

void tee_finish_move(const Step *step, PlayerId id, Tee *next) {
    TeeRequests *requests = &step->requests->tees[id];
    if (requests->races) {
        const Turn turn = turn_of(step, id, next);
        course_follow(&turn, requests->move.from);
    }
    if (next->life != step->old->tees[id].life) {
        requests->move.to = requests->move.from;
    }
    requests->perishes = terrain_kills(step->map, step->rules, next->position) ||
                         terrain_kills_on_way(step->map, requests->move);
}
