#include "shared/sim/pickup.h"

#include "shared/sim/inventory.h"
#include "shared/sim/machine_motion.h"
#include "shared/sim/map_rules.h"
#include "shared/sim/mode.h"
#include "shared/sim/race.h"

bool pickup_is_allowed(const Stage *stage, const Rules *rules, const Spot *pickup) {
    return !stage_is_instagib(stage, rules) &&
           (pickup->kind != PICKUP_WEAPON || stage_only_weapon(stage, rules) == WEAPON_NONE);
}

bool pickup_is_available(const State *state, const Map *map, const Rules *rules, StageId stage,
                         int32_t index) {
    return state->pickups[stage][index].wait == 0 &&
           pickup_is_allowed(&state->stages[stage], rules, &map->pickups.items[index]);
}

void pickup_hide(State *state, StageId stage, int32_t index) {
    state->pickups[stage][index].wait = MAX_TIMER;
}

bool pickup_is_hidden(const State *state, StageId stage, int32_t index) {
    return state->pickups[stage][index].wait > MAX_TIMER / 2;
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
    if (stage == MAIN_STAGE) {
        commit->state->spawned_pickup_ids.count = 0;
    }
    for (int32_t i = 0; i < commit->map->pickups.count; i++) {
        const bool ninja = commit->map->pickups.items[i].weapon == WEAPON_NINJA &&
                           !stage_mode(&commit->state->stages[stage])->race;
        commit->state->pickups[stage][i].wait = ninja ? commit->rules->ninja_return : 0;
    }
}

// How far from a pickup a move may start and still touch it.
static Fixed longest_reach(const CommitContext *commit, const Requests *requests,
                           const TeeGrid *old) {
    Fixed reach = 0;
    FOR_EACH_ID (id, old->solid) {
        const Fixed radius = rules_for(commit->rules, id)->pickup_radius;
        reach = MAX(reach, moves_search_box((Vec){0, 0}, radius, requests->longest_move).high.x);
    }
    return reach;
}

static PlayerId nearest_tee(const CommitContext *commit, StageId stage, const Requests *requests,
                            const TeeGrid *old, Vec at, Fixed reach) {
    IdList near;
    tee_grid_query(old, stage, box_around(at, at, reach), &near);
    NearestTee nearest = NO_NEAREST_TEE;
    FOR_EACH_ID (id, near) {
        const StepMove move = requests->tees[id].move;
        if (move_touches_circle(move, at, rules_for(commit->rules, id)->pickup_radius)) {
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
        inventory_keep_only(arms, 1 << WEAPON_HAMMER | 1 << WEAPON_PISTOL);
        return arms->owned != owned;
    }
    const bool is_new = pickup->weapon != WEAPON_NINJA || arms->ninja_left == 0;
    return inventory_give(arms, rules, race_pickup_weapon(pickup)) && is_new;
}

// In a race they stay where they are, for everyone.
static void give_to_racers(const CommitContext *commit, StageId stage, const Requests *requests,
                           const TeeGrid *old, const IdSet *only_to) {
    const bool moves = commit->map->machines.pickup_paths.count > 0;
    FOR_EACH_ID (id, old->solid) {
        if (old->state->players[id].stage != stage ||
            (only_to != NULL && !id_set_has(only_to, id))) {
            continue;
        }
        Rules scratch;
        const Rules *rules = rules_for_tee(commit->rules, commit->map, old->state, id, &scratch);
        for (int32_t i = 0; i < commit->map->pickups.count; i++) {
            const Spot *spot = &commit->map->pickups.items[i];
            const Vec at =
                moves ? race_pickup_position(commit->map, i, state_game_step(commit->state))
                      : spot_position(spot);
            if (move_touches_circle(requests->tees[id].move, at, rules->pickup_radius) &&
                switch_is_on(old->state, stage, spot->number) &&
                pickup_is_available(commit->state, commit->map, rules, stage, i) &&
                give_to_racer(rules, spot, &commit->state->tees[id])) {
                commit_emit(commit, stage, (Event){.kind = EVENT_PICKUP, .tee = id, .amount = i});
            }
        }
    }
}

typedef struct {
    const CommitContext *commit;
    StageId stage;
    const Requests *requests;
    const TeeGrid *old;
    const IdSet *only_to;
    Fixed reach;
} PickupSearch;

// Gives it to the nearest tee that touched it, and returns that one; or NOBODY.
static PlayerId give_to_nearest(const PickupSearch *search, const Spot *spot) {
    const CommitContext *commit = search->commit;
    const PlayerId id = nearest_tee(commit, search->stage, search->requests, search->old,
                                    spot_position(spot), search->reach);
    const bool takes = id != NOBODY &&
                       (search->only_to == NULL || id_set_has(search->only_to, id)) &&
                       pickup_give(rules_for(commit->rules, id), spot, &commit->state->tees[id]);
    return takes ? id : NOBODY;
}

static void give_map_pickups(const PickupSearch *search) {
    const CommitContext *commit = search->commit;
    const StageId stage = search->stage;
    for (int32_t i = 0; i < commit->map->pickups.count; i++) {
        const Spot *spot = &commit->map->pickups.items[i];
        const PlayerId taker =
            pickup_is_available(commit->state, commit->map, commit->rules, stage, i)
                ? give_to_nearest(search, spot)
                : NOBODY;
        if (taker != NOBODY) {
            commit->state->pickups[stage][i].wait = pickup_respawn_steps(commit->rules, spot);
            commit_emit(commit, stage, (Event){.kind = EVENT_PICKUP, .tee = taker, .amount = i});
        }
    }
}

static void give_spawned_pickups(const PickupSearch *search) {
    State *state = search->commit->state;
    for (int32_t i = state->spawned_pickup_ids.count - 1; i >= 0; i--) {
        const int32_t slot = state->spawned_pickup_ids.ids[i];
        const Spot spot = spawned_pickup_spot(&state->spawned_pickups[slot]);
        const bool is_barred =
            spot.kind == PICKUP_WEAPON && search->commit->rules->only_weapon != WEAPON_NONE;
        const PlayerId taker = is_barred ? NOBODY : give_to_nearest(search, &spot);
        if (taker != NOBODY) {
            id_list_remove(&state->spawned_pickup_ids, slot);
            commit_emit(search->commit, MAIN_STAGE,
                        (Event){.kind = EVENT_SPAWNED_PICKUP,
                                .tee = taker,
                                .weapon = spot.weapon,
                                .shot = (uint8_t)slot,
                                .amount = (int32_t)spot.kind,
                                .at = spot_position(&spot)});
        }
    }
}

void pickups_commit(const CommitContext *commit, const Requests *requests, const TeeGrid *old,
                    const IdSet *only_to) {
    const Fixed reach = longest_reach(commit, requests, old);
    FOR_EACH_ID (stage, commit->state->stage_ids) {
        const PickupSearch search = {commit, stage, requests, old, only_to, reach};
        if (stage_mode(&commit->state->stages[stage])->race) {
            give_to_racers(commit, stage, requests, old, only_to);
        } else {
            give_map_pickups(&search);
        }
        if (stage == MAIN_STAGE) {
            give_spawned_pickups(&search);
        }
    }
}
