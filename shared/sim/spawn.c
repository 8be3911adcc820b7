#include "shared/sim/spawn.h"

#include "shared/sim/abilities.h"
#include "shared/sim/inventory.h"
#include "shared/sim/lap.h"
#include "shared/sim/lesson.h"
#include "shared/sim/match.h"
#include "shared/sim/mode.h"
#include "shared/sim/terrain.h"
#include "shared/sim/zone_events.h"

// Distances here are in whole units.
typedef struct {
    uint32_t clearance; // 0 in a race
    int32_t count;
    struct {
        int32_t x, y;
        uint32_t weight;
    } tees[MAX_PLAYERS];
} LivingTees;

typedef struct {
    bool found;
    Vec position;
    uint64_t danger; // with a tie-break in the low bits
} SpawnChoice;

static void list_living_tees(const State *state, PlayerId newcomer, LivingTees *others) {
    const Player *player = &state->players[newcomer];
    others->count = 0;
    FOR_EACH_ID (id, state->player_ids) {
        if (state->players[id].stage == player->stage && state->tees[id].state == TEE_ALIVE) {
            const bool teammate = teams_are_allied(state->players[id].team, player->team);
            others->tees[others->count].x = state->tees[id].position.x >> UNIT_SHIFT;
            others->tees[others->count].y = state->tees[id].position.y >> UNIT_SHIFT;
            others->tees[others->count++].weight = teammate ? 1U << 27 : 1U << 28;
        }
    }
}

// Within 0.3% at short range, and far cheaper than a square root: an octagonal estimate and one
// Newton step.
static uint32_t rough_distance(int32_t x, int32_t y) {
    const uint32_t longer = (uint32_t)MAX(int_abs(x), int_abs(y));
    const uint32_t shorter = (uint32_t)MIN(int_abs(x), int_abs(y));
    const uint32_t estimate = longer + shorter * 3 / 8 + 1;
    return longer >= 1U << 15 ? estimate
                              : (estimate + (longer * longer + shorter * shorter) / estimate) / 2;
}

// The sum of 1/distance to the other tees. False if one stands there.
static bool rate_danger(const LivingTees *others, Vec position, uint64_t most, uint64_t *danger) {
    *danger = 0;
    for (int32_t i = 0; i < others->count && *danger <= most; i++) {
        const uint32_t distance = rough_distance(others->tees[i].x - (position.x >> UNIT_SHIFT),
                                                 others->tees[i].y - (position.y >> UNIT_SHIFT));
        if (distance < others->clearance) {
            return false;
        }
        *danger += others->tees[i].weight / MAX(distance, 1);
    }
    return true;
}

// If a spawn point is taken, the tiles beside it are tried, so that a map with few spawns still
// lets many players in. Not in a race, where the tile beside it may be another part of the course.
static void consider_spot(const CommitContext *commit, const LivingTees *others, int32_t index,
                          SpawnChoice *choice) {
    static const Vec BESIDE[] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}};
    const Spot *spot = &commit->map->spawns.items[index];
    const uint64_t most = choice->found ? choice->danger >> 16 : UINT64_MAX;
    for (int32_t i = 0; i < COUNT_OF(BESIDE); i++) {
        const Vec position = {(spot->x / TILE_SIZE + BESIDE[i].x) * TILE + TILE / 2,
                              (spot->y / TILE_SIZE + BESIDE[i].y) * TILE + TILE / 2};
        uint64_t danger = 0;
        if (tile_is_open(terrain_at(commit->map, position)) &&
            rate_danger(others, position, most, &danger)) {
            danger =
                danger << 16 | state_tie_break(commit->state, TIE_BREAK_SPAWN_SPOT, index) >> 48;
            if (!choice->found || danger < choice->danger) {
                *choice = (SpawnChoice){true, position, danger};
            }
            return;
        }
    }
}

// 0 for the spots that are tried first.
static int32_t rank_of(Team spot, Team player) {
    return player == TEAM_NONE || spot == player ? 0 : spot == TEAM_NONE ? 1 : 2;
}

// The open lesson's start; or for the bot, its target's place if it has one.
static int32_t lesson_spawn(const CommitContext *commit, PlayerId id) {
    const LessonRoom room = lesson_room(commit->map, commit_stage_of(commit, id)->lesson.id);
    return commit->state->players[id].bot ? room.target : room.start;
}

static SpawnChoice choose_spot(const CommitContext *commit, PlayerId id) {
    const Spots *spawns = &commit->map->spawns;
    LivingTees others;
    const bool race = stage_mode(commit_stage_of(commit, id))->race;
    others.clearance = race ? 0 : (uint32_t)commit->rules->spawn_clearance;
    list_living_tees(commit->state, id, &others);
    SpawnChoice choice = {0};
    if (stage_mode(commit_stage_of(commit, id))->tutorial) {
        const int32_t spawn = lesson_spawn(commit, id);
        if (spawn != NO_SPAWN) {
            consider_spot(commit, &others, spawn, &choice);
        }
        return choice;
    }
    for (int32_t rank = 0; rank < 3 && !choice.found; rank++) {
        for (int32_t i = 0; i < spawns->count; i++) {
            if (rank_of(spawns->items[i].team, commit->state->players[id].team) == rank) {
                consider_spot(commit, &others, i, &choice);
            }
        }
    }
    return choice;
}

// The weapons of earlier lessons.
static void equip_for_lesson(Inventory *arms, const Rules *rules, LessonId open) {
    inventory_give(arms, rules, WEAPON_PISTOL);
    inventory_give(arms, rules, WEAPON_HAMMER);
    for (LessonId id = 0; id < open; id++) {
        const Weapon weapon = lesson_info(id)->weapon;
        if (weapon != WEAPON_NONE && weapon != WEAPON_NINJA) {
            inventory_give(arms, rules, weapon);
        }
    }
}

void spawn_equip(const CommitContext *commit, PlayerId id) {
    Inventory *arms = &commit->state->tees[id].arms;
    const Rules *rules = rules_for(commit->rules, id);
    if (stage_mode(commit_stage_of(commit, id))->tutorial) {
        if (!commit->state->players[id].bot) {
            equip_for_lesson(arms, rules, commit_stage_of(commit, id)->lesson.id);
        }
        return;
    }
    const Weapon only = stage_only_weapon(commit_stage_of(commit, id), rules);
    if (only != WEAPON_NONE) {
        inventory_give(arms, rules, only);
        arms->ammo[only] = AMMO_UNLIMITED;
        return;
    }
    // Last to first, so that the best one ends up in hand.
    for (Weapon weapon = WEAPON_COUNT - 1; weapon > WEAPON_NONE; weapon--) {
        if (rules->weapons[weapon].at_spawn != 0) {
            inventory_give(arms, rules, weapon);
        }
    }
}

// Another racer may stand on the spawn point, and neither must be pushed off it.
static void place_racer(const CommitContext *commit, PlayerId id) {
    State *state = commit->state;
    Tee *tee = &state->tees[id];
    tee->solo = commit->map->settings.teams == TEAMS_SOLO ||
                mark_span_find(terrain_marks_at(commit->map, tee->position), MARK_SOLO) != NULL;
    tee->abilities = abilities_at_spawn(commit->map);
    zone_events_spawn(commit, id);
    FOR_EACH_ID (other, state->player_ids) {
        tee->spawn_overlap |= other != id && state_is_solid(state, other) &&
                              state->players[other].stage == state->players[id].stage &&
                              vec_shorter_than(vec_sub(state->tees[other].position, tee->position),
                                               commit->rules->contact_range);
    }
    // Switches and projectiles are reset for the new attempt, unless someone else's is under way.
    if (!laps_are_running(state, state->players[id].stage)) {
        match_reset_entities(commit, state->players[id].stage);
    }
}

void spawn_tee(const CommitContext *commit, PlayerId id) {
    const SpawnChoice choice = choose_spot(commit, id);
    if (!choice.found) {
        return;
    }
    Tee *tee = &commit->state->tees[id];
    tee->state = TEE_ALIVE;
    tee->life++;
    tee->position = choice.position;
    tee->velocity = (Vec){0, 0};
    const Rules *rules = rules_for(commit->rules, id);
    tee->health = rules->max_health;
    tee->killer = NOBODY;
    tee->respawn_wait = 0;
    if (stage_mode(commit_stage_of(commit, id))->race) {
        place_racer(commit, id);
    }
    spawn_equip(commit, id);
    commit_emit(commit, commit->state->players[id].stage,
                (Event){.kind = EVENT_SPAWN, .tee = id, .at = tee->position});
}
