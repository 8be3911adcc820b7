#include "sim/pickup.h"

#include "sim/arms.h"
#include "sim/mode.h"
#include "sim/race.h"

bool pickup_is_there(const State *state, const Rules *rules, StageId stage, int32_t index) {
    return state->pickups[stage][index].wait == 0 &&
           !stage_is_instagib(&state->stages[stage], rules);
}

int32_t pickup_return_steps(const Rules *rules, const Spot *pickup) {
    return pickup->weapon == WEAPON_NINJA ? rules->ninja_return : rules->pickup_return;
}

static bool top_up(int32_t *amount, int32_t most) {
    if (*amount >= most) {
        return false;
    }
    (*amount)++;
    return true;
}

// Gives the tee what the pickup holds. False if it has no use for it.
static bool pickup_give(const Rules *rules, const Spot *pickup, Tee *tee) {
    switch (pickup->kind) {
    case PICKUP_HEALTH:
        return top_up(&tee->health, rules->max_health);
    case PICKUP_ARMOR:
        return top_up(&tee->armor, rules->max_armor);
    default:
        return arms_give(&tee->arms, rules, pickup->weapon);
    }
}

void pickups_reset(const Referee *referee, StageId stage) {
    for (int32_t i = 0; i < referee->map->pickups.count; i++) {
        const bool ninja = referee->map->pickups.items[i].weapon == WEAPON_NINJA &&
                           !stage_mode(&referee->state->stages[stage])->race;
        referee->state->pickups[stage][i].wait = ninja ? referee->rules->ninja_return : 0;
    }
}

static PlayerId nearest_tee(const Referee *referee, StageId stage, const Requests *requests,
                            const Neighbours *old, Vec at) {
    const Fixed radius = referee->rules->pickup_radius;
    IdList near;
    neighbours_in(old, stage, moves_search_box(at, radius, requests->longest_move), &near);
    Nearest nearest = NEAREST_NOBODY;
    FOR_EACH_ID (id, near) {
        const StepMove move = requests->tees[id].move;
        if (move_touches(move, at, radius)) {
            nearest_offer(&nearest, old->state, id, vec_sub(move.from, at));
        }
    }
    return nearest.id;
}

// As DDRace maps expect: a heart freezes, a shield disarms, and the shotgun is the puller.
static bool give_to_racer(const Rules *rules, const Spot *pickup, Tee *tee) {
    Arms *arms = &tee->arms;
    if (pickup->kind == PICKUP_HEALTH) {
        const bool was_frozen = tee->frozen > 0;
        tee_freeze(rules, tee, rules->freeze_time);
        return !was_frozen;
    }
    if (pickup->kind == PICKUP_ARMOR) {
        const int32_t owned = arms->owned;
        arms->owned &= 1 << WEAPON_HAMMER | 1 << WEAPON_PISTOL;
        arms->ninja_left = 0;
        arms->wanted = arms_own(arms, arms->wanted) ? arms->wanted : WEAPON_NONE;
        arms->before_ninja = WEAPON_NONE;
        if (arms->in_hand != WEAPON_NINJA && !arms_own(arms, arms->in_hand)) {
            arms->in_hand = arms_next(arms, WEAPON_NONE, 1);
        }
        return arms->owned != owned;
    }
    const bool is_news = pickup->weapon != WEAPON_NINJA || arms->ninja_left == 0;
    return arms_give(arms, rules, race_weapon_of(pickup)) && is_news;
}

// In a race they stay where they are, for everyone.
static void share_out(const Referee *referee, StageId stage, const Requests *requests,
                      const Neighbours *old, const IdSet *only_to) {
    const Fixed radius = referee->rules->pickup_radius;
    FOR_EACH_ID (id, old->solid) {
        if (old->state->players[id].stage != stage ||
            (only_to != NULL && !id_set_has(only_to, id))) {
            continue;
        }
        for (int32_t i = 0; i < referee->map->pickups.count; i++) {
            const Spot *spot = &referee->map->pickups.items[i];
            if (move_touches(requests->tees[id].move, spot_position(spot), radius) &&
                give_to_racer(referee->rules, spot, &referee->state->tees[id])) {
                referee_announce(referee, stage,
                                 (Event){.kind = EVENT_PICKUP, .tee = id, .amount = i});
            }
        }
    }
}

void pickups_hand_out(const Referee *referee, StageId stage, const Requests *requests,
                      const Neighbours *old, const IdSet *only_to) {
    const Rules *rules = referee->rules;
    State *state = referee->state;
    if (stage_mode(&state->stages[stage])->race) {
        share_out(referee, stage, requests, old, only_to);
        return;
    }
    for (int32_t i = 0; i < referee->map->pickups.count; i++) {
        const Spot *spot = &referee->map->pickups.items[i];
        const PlayerId taker = pickup_is_there(state, rules, stage, i)
                                   ? nearest_tee(referee, stage, requests, old, spot_position(spot))
                                   : NOBODY;
        if (taker != NOBODY && (only_to == NULL || id_set_has(only_to, taker)) &&
            pickup_give(rules, spot, &state->tees[taker])) {
            state->pickups[stage][i].wait = pickup_return_steps(rules, spot);
            referee_announce(referee, stage,
                             (Event){.kind = EVENT_PICKUP, .tee = taker, .amount = i});
        }
    }
}
