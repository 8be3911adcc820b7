#include "shared/sim/commit.h"

#include "shared/sim/damage.h"
#include "shared/sim/flag.h"
#include "shared/sim/lap.h"
#include "shared/sim/machines.h"
#include "shared/sim/map_rules.h"
#include "shared/sim/match.h"
#include "shared/sim/mode.h"
#include "shared/sim/pickup.h"
#include "shared/sim/player.h"
#include "shared/sim/race.h"
#include "shared/sim/spawn.h"
#include "shared/sim/switches.h"
#include "shared/sim/team.h"
#include "shared/sim/teleport.h"
#include "shared/sim/turret.h"
#include "shared/sim/tutorial.h"
#include "shared/sim/velocity.h"
#include "shared/sim/zone_events.h"

#include <string.h>

enum {
    // Choosing a spawn point looks at every tee, so a crowd spawns over several steps.
    SPAWNS_PER_STEP = 4,
    INDEX_BITS = 13,
};
_Static_assert(MAX_HITS <= 1 << INDEX_BITS, "a sort key holds a hit's index");

// A tie-break to sort by, with the index of its item in the low bits.
static uint64_t sort_key(uint64_t tie_break, int32_t index) {
    return tie_break << INDEX_BITS | (uint64_t)index;
}

static int32_t sort_key_index(uint64_t key) {
    return (int32_t)(key % (1U << INDEX_BITS));
}

// Shell sort, because qsort may allocate.
static void sort_keys(uint64_t *keys, int32_t count) {
    static const int32_t GAPS[] = {701, 301, 132, 57, 23, 10, 4, 1};
    for (int32_t pass = 0; pass < COUNT_OF(GAPS); pass++) {
        const int32_t gap = GAPS[pass];
        for (int32_t i = gap; i < count; i++) {
            const uint64_t moving = keys[i];
            int32_t at = i;
            for (; at >= gap && keys[at - gap] > moving; at -= gap) {
                keys[at] = keys[at - gap];
            }
            keys[at] = moving;
        }
    }
}

static void remove_ended_projectiles(State *state) {
    int32_t kept = 0;
    for (int32_t i = 0; i < state->projectile_count; i++) {
        if (state->projectiles[i].pellets != 0) {
            state->projectiles[kept++] = state->projectiles[i];
        }
    }
    state->projectile_count = kept;
}

// No projectile lives for SERIAL_CYCLE steps, but a bouncing beam can: the newer shot replaces it.
static void add_projectile(State *state, const Projectile *shot) {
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

static void commit_freezing(const CommitContext *commit, PlayerId id,
                            const TeeRequests *requested) {
    Tee *tee = &commit->state->tees[id];
    if (requested->freezes) {
        Rules scratch;
        const Rules *rules = rules_for_tee(commit->rules, commit->map, commit->state, id, &scratch);
        tee_freeze(rules, tee, rules->freeze_time);
    } else if (!tee->deep_frozen) {
        tee->frozen = 0;
    }
}

static void commit_motion(const CommitContext *commit, const Requests *requests) {
    State *state = commit->state;
    remove_ended_projectiles(state);
    FOR_EACH_ID (id, state->player_ids) {
        const TeeRequests *requested = &requests->tees[id];
        if (!vec_equal(requested->knockback, (Vec){0, 0})) {
            Vec *velocity = &state->tees[id].velocity;
            *velocity = velocity_clamped(commit->rules, vec_add(*velocity, requested->knockback));
        }
        if (requested->freezes || requested->unfreezes) {
            commit_freezing(commit, id, requested);
        }
        if (requested->fires_projectile) {
            add_projectile(state, &requested->projectile);
        }
    }
}

// Hooks hold on to a tee that a teleport gun, or a teleporter that is not still, has moved.
static void commit_teleports(const CommitContext *commit, const Requests *requests) {
    State *state = commit->state;
    FOR_EACH_ID (id, state->player_ids) {
        if (requests->tees[id].teleport.is_wanted) {
            teleport_gun_commit(commit, id, requests->tees[id].teleport);
        }
    }
    FOR_EACH_ID (id, state->player_ids) {
        Hook *hook = &state->tees[id].hook;
        if (hook->state == HOOK_ON_TEE && (requests->tees[hook->target].keeps_hooks ||
                                           requests->tees[hook->target].teleport.is_wanted)) {
            hook->target_life = state->tees[hook->target].life;
        }
    }
}

static void commit_hits(const CommitContext *commit, const Requests *requests) {
    uint64_t keys[MAX_HITS];
    for (int32_t i = 0; i < requests->hit_count; i++) {
        const Hit *hit = &requests->hits[i];
        const int64_t subject =
            ((int64_t)hit->shot * HASH_PLAYER_STRIDE + hit->victim) * HASH_WEAPON_STRIDE;
        keys[i] = sort_key(state_tie_break(commit->state, TIE_BREAK_HIT, subject + hit->weapon), i);
    }
    sort_keys(keys, requests->hit_count);
    for (int32_t i = 0; i < requests->hit_count; i++) {
        damage_apply(commit, &requests->hits[sort_key_index(keys[i])]);
    }
    FOR_EACH_ID (id, commit->state->player_ids) {
        if (requests->tees[id].killed_by_map && state_is_solid(commit->state, id)) {
            damage_kill_self(commit, id, false);
        }
    }
}

static void commit_spawns(const CommitContext *commit, const Requests *requests) {
    const State *state = commit->state;
    uint64_t keys[MAX_PLAYERS];
    int32_t count = 0;
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (requests->tees[id].wants_spawn && player->team != TEAM_SPECTATORS &&
            !player->eliminated && state->stages[player->stage].phase != PHASE_RESULTS) {
            keys[count++] = sort_key(state_tie_break(state, TIE_BREAK_SPAWN_ORDER, id), id);
        }
    }
    sort_keys(keys, count);
    int32_t spawned[MAX_STAGES] = {0};
    for (int32_t i = 0; i < count; i++) {
        const PlayerId id = sort_key_index(keys[i]);
        if (spawned[state->players[id].stage]++ < SPAWNS_PER_STEP) {
            spawn_tee(commit, id);
        }
    }
}

void commit_step(const CommitContext *commit, const Requests *requests, const TeeGrid *old,
                 const IdSet *predicted_for) {
    const State *state = commit->state;
    commit_motion(commit, requests);
    if (commit->map->marks.all.count > 0) {
        commit_teleports(commit, requests);
        switches_commit(commit, requests);
        laps_commit(commit, requests);
        turrets_commit(commit, old);
        zone_events_commit(commit, old);
    }
    pickups_commit(commit, requests, old, predicted_for);
    machines_emit_blasts(commit, old);
    if (predicted_for != NULL) {
        return;
    }
    commit_hits(commit, requests);
    commit_spawns(commit, requests);
    FOR_EACH_ID (stage, state->stage_ids) {
        const Mode *mode = stage_mode(&state->stages[stage]);
        if (mode->flags) {
            flags_commit(commit, stage, requests, old);
        }
        if (mode->tutorial) {
            tutorial_commit(commit, stage);
        }
        teams_balance(commit, stage);
        match_commit(commit, stage);
    }
    FOR_EACH_ID (id, state->player_ids) {
        player_commit(commit, id);
    }
}
