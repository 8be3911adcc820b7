#include "bots/gunner.h"

#include "bots/armoury.h"
#include "bots/ballistics.h"
#include "sim/arms.h"

#include <math.h>

enum { GLANCE_AHEAD = 10 }; // steps before a swing at which it looks for the anchor

static const double IDLE_TURNING = 0.15;
static const double STEADY_UNITS = 30; // it fires once the aim is this close to where it means to

// Moves the aim a share of the way, and returns how many radians are left.
static double turn_toward(Input *input, double angle, double share) {
    const double off = remainder(angle - radians_of(input->aim), TAU);
    input->aim = angle_wrap(input->aim + (Angle)lround(off * share / TAU * TURN));
    return fabs(off) * (1 - share);
}

static void look_ahead(const Gunner *gunner, const Situation *me, const Pilot *pilot,
                       Input *input) {
    Angle anchor = 0;
    if (manoeuvre_next_hook(&pilot->manoeuvre, &anchor) < GLANCE_AHEAD) {
        turn_toward(input, radians_of(anchor), 2 * IDLE_TURNING);
    } else if (input->move != 0) {
        const Place velocity = place_of(me->tee->velocity);
        turn_toward(input, atan2(velocity.y / 3, 10 * input->move) + gunner->error, IDLE_TURNING);
    }
}

static void choose_weapon(const Gunner *gunner, const Situation *me, Place foe, Input *input) {
    const Arms *arms = &me->tee->arms;
    const Weapon weapon = armoury_choose(me, foe, me->now >= gunner->next_pull);
    if (weapon != arms_chosen(arms) && arms_own(arms, weapon)) {
        input_ask_for(input, weapon);
    }
}

// Whether firing along `aim` would hurt the bot itself.
static bool is_rash(const Situation *me, const Solution *solution, Angle aim) {
    const Weapon weapon = me->tee->arms.in_hand;
    if (weapon == WEAPON_NINJA) {
        const Place dash = place_of(vec_toward(aim, me->rules->ninja_dash_length));
        return chart_is_perilous(me->chart, place_add(me->place, dash)) ||
               chart_is_perilous(me->chart, solution->meeting);
    }
    if (!weapon_explodes(weapon)) {
        return false;
    }
    const Place blast = place_of(vec_toward(aim, me->rules->blast_radius));
    const Place later = place_thrown(me->place, place_of(me->tee->velocity), 0, solution->flight);
    return !chart_is_clear(me->chart, me->place, place_add(me->place, blast)) ||
           place_distance(later, solution->meeting) < 0.8 * units_of(me->rules->blast_radius);
}

static void fire(Gunner *gunner, const Situation *me, const Solution *solution, Input *input) {
    const Arms *arms = &me->tee->arms;
    const Weapon weapon = arms->in_hand;
    if (me->now < gunner->next_shot || arms->reload > 0 || arms->ammo[weapon] == 0 ||
        !solution->in_range || is_rash(me, solution, input->aim) ||
        !ballistics_is_clear(me, weapon, solution)) {
        return;
    }
    button_set(&input->fire, true);
    const int32_t reload = me->rules->weapons[weapon].reload;
    gunner->next_shot = me->now + (reload < me->talent->click
                                       ? me->talent->click + random_int(me->random, 0, 3)
                                       : reload + random_int(me->random, 0, me->talent->pause));
    if (weapon == WEAPON_PULLER) {
        gunner->next_pull = situation_later(me, 2, 5);
    }
}

static void cast_hook(Gunner *gunner, const Situation *me, const Eyes *eyes, const Pilot *pilot,
                      const Solution *solution, Input *input) {
    const Weapon weapon = me->tee->arms.in_hand;
    // A grenade is aimed too high for the hook, and is no use up close.
    if (me->now < gunner->next_hook || weapon_explodes(weapon) || !eyes->exposed ||
        pilot->swinging || pilot->endangered ||
        place_distance(me->place, solution->meeting) > me->chart->hook_reach ||
        chart_is_perilous(me->chart, me->place)) {
        return;
    }
    button_set(&input->hook, true);
    gunner->hook_until = me->now + me->rules->hook_hold_time;
    gunner->next_hook =
        me->now + random_int(me->random, me->talent->hook_gap / 2, me->talent->hook_gap * 3 / 2);
}

bool gunner_has_hook(const Gunner *gunner, const Situation *me) {
    const HookState state = me->tee->hook.state;
    return me->now < gunner->hook_until && (state == HOOK_FLYING || state == HOOK_ON_TEE);
}

void gunner_act(Gunner *gunner, const Situation *me, const Eyes *eyes, const Pilot *pilot,
                Input *input) {
    if (gunner_has_hook(gunner, me) && !pilot->endangered && !pilot->swinging) {
        input->hook.held = true;
    } else {
        gunner->hook_until = 0;
    }
    if (me->now >= gunner->error_until) {
        gunner->error = random_real(me->random, -me->talent->wobble, me->talent->wobble);
        gunner->error_until = situation_later(me, 0.2, 0.5);
    }
    if (!eyes->known.seen) {
        look_ahead(gunner, me, pilot, input);
        return;
    }
    const Solution solution = ballistics_solve(me, me->tee->arms.in_hand, &eyes->known);
    if (me->on_beat) {
        choose_weapon(gunner, me, solution.meeting, input);
    }
    const double off = turn_toward(input, solution.angle + gunner->error, me->talent->turning);
    const double distance = fmax(place_distance(me->place, solution.meeting), 1);
    if (off < STEADY_UNITS / distance + me->talent->wobble) {
        fire(gunner, me, &solution, input);
        if (gunner->hook_until == 0) {
            cast_hook(gunner, me, eyes, pilot, &solution, input);
        }
    }
}
