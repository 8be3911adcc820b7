// Ends a step by granting its requests.
#include "sim/referee.h"

#include "sim/movement.h"

#include <string.h>

enum {
    SPAWNS_PER_STEP =
        4, // choosing a spot weighs every tee, so a crowd enters a stage over several steps
    INDEX_BITS = 13,
};
_Static_assert(MAX_HITS <= 1 << INDEX_BITS, "a ticket holds a hit's index");

// A place in a queue: a lot, with the index of whatever drew it in the low bits.
static uint64_t ticket(uint64_t lot, int32_t index) {
    return lot << INDEX_BITS | (uint64_t)index;
}

static int32_t ticket_index(uint64_t drawn) {
    return (int32_t)(drawn % (1U << INDEX_BITS));
}

// Shell's sort, because qsort may allocate.
static void sort_tickets(uint64_t *tickets, int32_t count) {
    static const int32_t GAPS[] = {701, 301, 132, 57, 23, 10, 4, 1};
    for (int32_t pass = 0; pass < COUNT_OF(GAPS); pass++) {
        const int32_t gap = GAPS[pass];
        for (int32_t i = gap; i < count; i++) {
            const uint64_t moving = tickets[i];
            int32_t at = i;
            for (; at >= gap && tickets[at - gap] > moving; at -= gap) {
                tickets[at] = tickets[at - gap];
            }
            tickets[at] = moving;
        }
    }
}

static void drop_spent_projectiles(State *state) {
    int32_t kept = 0;
    for (int32_t i = 0; i < state->projectile_count; i++) {
        if (state->projectiles[i].pellets != 0) {
            state->projectiles[kept++] = state->projectiles[i];
        }
    }
    state->projectile_count = kept;
}

// No projectile lives for SERIAL_CYCLE steps, but a bouncing beam can: the newer shot replaces it.
static void launch(State *state, const Projectile *shot) {
    Projectile *list = state->projectiles;
    int32_t at = state->projectile_count;
    while (at > 0 && projectile_identity(&list[at - 1]) >= projectile_identity(shot)) {
        at--;
    }
    if (at == state->projectile_count ||
        projectile_identity(&list[at]) != projectile_identity(shot)) {
        if (state->projectile_count == MAX_PROJECTILES) {
            return;
        }
        memmove(&list[at + 1], &list[at], (size_t)(state->projectile_count++ - at) * sizeof *list);
    }
    list[at] = *shot;
}

static void grant_motion(const Referee *referee, const Requests *requests) {
    State *state = referee->state;
    drop_spent_projectiles(state);
    FOR_EACH_ID (id, state->player_ids) {
        const TeeRequests *asked = &requests->tees[id];
        if (!vec_equal(asked->knock, (Vec){0, 0})) {
            Vec *velocity = &state->tees[id].velocity;
            *velocity = speed_capped(referee->rules, vec_add(*velocity, asked->knock));
        }
        if (asked->thaws && !state->tees[id].deep_frozen) {
            state->tees[id].frozen = 0;
        }
        Hook *hook = &state->tees[id].hook;
        if (hook->state == HOOK_ON_TEE && requests->tees[hook->target].tows_hooks) {
            hook->target_life = state->tees[hook->target].life;
        }
        if (asked->launches) {
            launch(state, &asked->launch);
        }
    }
}

static void grant_hits(const Referee *referee, const Requests *requests) {
    enum { WEAPON_STRIDE = 8 }; // not WEAPON_COUNT, or a new weapon would redraw old runs' ties
    uint64_t tickets[MAX_HITS];
    for (int32_t i = 0; i < requests->hit_count; i++) {
        const Hit *hit = &requests->hits[i];
        const int64_t subject = ((int64_t)hit->shot * MAX_PLAYERS + hit->victim) * WEAPON_STRIDE;
        tickets[i] = ticket(state_lot(referee->state, LOT_HIT, subject + hit->weapon), i);
    }
    sort_tickets(tickets, requests->hit_count);
    for (int32_t i = 0; i < requests->hit_count; i++) {
        damage_apply(referee, &requests->hits[ticket_index(tickets[i])]);
    }
    FOR_EACH_ID (id, referee->state->player_ids) {
        if (requests->tees[id].perishes && state_is_solid(referee->state, id)) {
            damage_perish(referee, id, false);
        }
    }
}

static void grant_spawns(const Referee *referee, const Requests *requests) {
    const State *state = referee->state;
    uint64_t tickets[MAX_PLAYERS];
    int32_t count = 0;
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (requests->tees[id].wants_spawn && player->team != TEAM_SPECTATORS &&
            !player->eliminated && state->stages[player->stage].phase != PHASE_RESULTS) {
            tickets[count++] = ticket(state_lot(state, LOT_SPAWN_TURN, id), id);
        }
    }
    sort_tickets(tickets, count);
    int32_t served[MAX_STAGES] = {0};
    for (int32_t i = 0; i < count; i++) {
        const PlayerId id = ticket_index(tickets[i]);
        if (served[state->players[id].stage]++ < SPAWNS_PER_STEP) {
            spawn_tee(referee, id);
        }
    }
}

void commit_step(const Referee *referee, const Requests *requests, const Neighbours *old,
                 const IdSet *predicted_for) {
    const State *state = referee->state;
    grant_motion(referee, requests);
    if (referee->map->marks.all.count > 0) {
        switches_grant(referee, requests);
        laps_grant(referee, requests);
    }
    FOR_EACH_ID (stage, state->stage_ids) {
        pickups_hand_out(referee, stage, requests, old, predicted_for);
    }
    if (predicted_for != NULL) {
        return;
    }
    grant_hits(referee, requests);
    grant_spawns(referee, requests);
    FOR_EACH_ID (stage, state->stage_ids) {
        flags_settle(referee, stage, requests, old);
        teams_balance(referee, stage);
        match_settle(referee, stage);
    }
    FOR_EACH_ID (id, state->player_ids) {
        player_settle(referee, id);
    }
}
