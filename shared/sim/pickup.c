#include "shared/sim/pickup.h"

#include "shared/sim/inventory.h"
#include "shared/sim/mode.h"
#include "shared/sim/race.h"

bool pickup_is_available(const State *state, const Rules *rules, StageId stage, int32_t index) {
    return state->pickups[stage][index].wait == 0 &&
           !stage_is_instagib(&state->stages[stage], rules);
}

int32_t pickup_respawn_steps(const Rules *rules, const Spot *pickup) {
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
        return inventory_give(&tee->arms, rules, pickup->weapon);
    }
}

void pickups_reset(const CommitContext *commit, StageId stage) {
    for (int32_t i = 0; i < commit->map->pickups.count; i++) {
        const bool ninja = commit->map->pickups.items[i].weapon == WEAPON_NINJA &&
                           !stage_mode(&commit->state->stages[stage])->race;
        commit->state->pickups[stage][i].wait = ninja ? commit->rules->ninja_return : 0;
    }
}

static PlayerId nearest_tee(const CommitContext *commit, StageId stage, const Requests *requests,
                            const TeeGrid *old, Vec at) {
    const Fixed radius = commit->rules->pickup_radius;
    IdList near;
    tee_grid_query(old, stage, moves_search_box(at, radius, requests->longest_move), &near);
    NearestTee nearest = NO_NEAREST_TEE;
    FOR_EACH_ID (id, near) {
        const StepMove move = requests->tees[id].move;
        if (move_touches_circle(move, at, radius)) {
            nearest_tee_update(&nearest, old->state, id, vec_sub(move.from, at));
        }
    }
    return nearest.id;
}

// As DDRace maps expect: a heart freezes, a shield disarms, and the shotgun is the puller.
static bool give_to_racer(const Rules *rules, const Spot *pickup, Tee *tee) {
    Inventory *arms = &tee->arms;
    if (pickup->kind == PICKUP_HEALTH) {
        const bool was_frozen = tee->frozen > 0;
        tee_freeze(rules, tee, rules->freeze_time);
        return !was_frozen;
    }
    if (pickup->kind == PICKUP_ARMOR) {
        const int32_t owned = arms->owned;
        arms->owned &= 1 << WEAPON_HAMMER | 1 << WEAPON_PISTOL;
        arms->ninja_left = 0;
        arms->wanted = inventory_has(arms, arms->wanted) ? arms->wanted : WEAPON_NONE;
        arms->before_ninja = WEAPON_NONE;
        if (arms->in_hand != WEAPON_NINJA && !inventory_has(arms, arms->in_hand)) {
            arms->in_hand = inventory_next_weapon(arms, WEAPON_NONE, 1);
        }
        return arms->owned != owned;
    }
    const bool is_new = pickup->weapon != WEAPON_NINJA || arms->ninja_left == 0;
    return inventory_give(arms, rules, race_pickup_weapon(pickup)) && is_new;
}

// In a race they stay where they are, for everyone.
static void give_to_racers(const CommitContext *commit, StageId stage, const Requests *requests,
                           const TeeGrid *old, const IdSet *only_to) {
    const Fixed radius = commit->rules->pickup_radius;
    FOR_EACH_ID (id, old->solid) {
        if (old->state->players[id].stage != stage ||
            (only_to != NULL && !id_set_has(only_to, id))) {
            continue;
        }
        for (int32_t i = 0; i < commit->map->pickups.count; i++) {
            const Spot *spot = &commit->map->pickups.items[i];
            if (move_touches_circle(requests->tees[id].move, spot_position(spot), radius) &&
                give_to_racer(commit->rules, spot, &commit->state->tees[id])) {
                commit_emit(commit, stage, (Event){.kind = EVENT_PICKUP, .tee = id, .amount = i});
            }
        }
    }
}

void pickups_commit(const CommitContext *commit, StageId stage, const Requests *requests,
                    const TeeGrid *old, const IdSet *only_to) {
    const Rules *rules = commit->rules;
    State *state = commit->state;
    if (stage_mode(&state->stages[stage])->race) {
        give_to_racers(commit, stage, requests, old, only_to);
        return;
    }
    for (int32_t i = 0; i < commit->map->pickups.count; i++) {
        const Spot *spot = &commit->map->pickups.items[i];
        const PlayerId taker = pickup_is_available(state, rules, stage, i)
                                   ? nearest_tee(commit, stage, requests, old, spot_position(spot))
                                   : NOBODY;
        if (taker != NOBODY && (only_to == NULL || id_set_has(only_to, taker)) &&
            pickup_give(rules, spot, &state->tees[taker])) {
            state->pickups[stage][i].wait = pickup_respawn_steps(rules, spot);
            commit_emit(commit, stage, (Event){.kind = EVENT_PICKUP, .tee = taker, .amount = i});
        }
    }
}
