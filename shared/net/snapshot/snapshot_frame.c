#include "shared/net/snapshot/snapshot_frame.h"

#include "shared/sim/mode.h"

#include <string.h>

void snapshot_frame_clear(SnapshotFrame *frame, Tick tick) {
    frame->tick = tick;
    frame->entries.count = 0;
    frame->values.count = 0;
}

void snapshot_frame_release(SnapshotFrame *frame) {
    free(frame->entries.items);
    free(frame->values.items);
    *frame = (SnapshotFrame){0};
}

int32_t *snapshot_frame_add(SnapshotFrame *frame, const RecordSchemas *schemas, RecordKey key,
                            Tick tick) {
    const int32_t offset = frame->values.count;
    *LIST_ADD(frame->entries) = (FrameEntry){key, tick, offset};
    frame->values.count += schemas->of[record_key_type(key)].count;
    return &LIST_RESERVE(frame->values, frame->values.count)[offset];
}

static int by_key(const void *key, const void *entry) {
    const RecordKey wanted = *(const RecordKey *)key;
    return (wanted > ((const FrameEntry *)entry)->key) -
           (wanted < ((const FrameEntry *)entry)->key);
}

bool snapshot_frame_has(const SnapshotFrame *frame, RecordKey key) {
    return frame->entries.count > 0 &&
           bsearch(&key, frame->entries.items, (size_t)frame->entries.count, sizeof(FrameEntry),
                   by_key) != NULL;
}

static void empty_state(State *state, PlayerId seats[MAX_SEATS]) {
    FOR_EACH_ID (id, state->player_ids) {
        state->players[id].present = false;
        state->tees[id].state = TEE_ABSENT;
    }
    FOR_EACH_ID (stage, state->stage_ids) {
        state->stages[stage].open = false;
    }
    state->player_ids.count = state->stage_ids.count = state->projectile_count = 0;
    state->spawned_pickup_ids.count = state->turret_shot_count = 0;
    state->pause = (Pause){0};
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        seats[seat] = NOBODY;
    }
}

static Stage *place_stage(State *state, const Map *map, StageId id) {
    if (id >= MAX_STAGES) {
        return NULL;
    }
    id_list_append(&state->stage_ids, id);
    memset(state->pickups[id], 0, (size_t)map->pickups.count * sizeof(Pickup));
    memset(state->switches[id], 0, (size_t)map->marks.switch_count * sizeof(Switch));
    memset(state->flags[id], 0, sizeof state->flags[id]);
    state->stages[id] = (Stage){.open = true};
    return &state->stages[id];
}

static Player *place_player(State *state, PlayerId id) {
    if (id >= MAX_PLAYERS) {
        return NULL;
    }
    id_list_append(&state->player_ids, id);
    state->players[id] = (Player){.present = true};
    state->tees[id] = (Tee){.killer = NOBODY};
    return &state->players[id];
}

static Tee *place_tee(State *state, PlayerId id) {
    return id < MAX_PLAYERS && state->players[id].present ? &state->tees[id] : NULL;
}

static Projectile *place_projectile(State *state, int32_t identity) {
    if (state->projectile_count == MAX_PROJECTILES) {
        return NULL;
    }
    Projectile *projectile = &state->projectiles[state->projectile_count++];
    *projectile = (Projectile){.shooter = identity / SERIAL_CYCLE,
                               .shot = (uint8_t)(identity % SERIAL_CYCLE)};
    return projectile;
}

static int by_identity(const void *identity, const void *projectile) {
    return *(const int32_t *)identity - projectile_identity(projectile);
}

// A crowded snapshot may hold back a projectile's first record and not its second.
static Projectile *find_projectile(State *state, int32_t identity, Projectile *spare) {
    Projectile *found = bsearch(&identity, state->projectiles, (size_t)state->projectile_count,
                                sizeof(Projectile), by_identity);
    return found != NULL ? found : spare;
}

static TurretShot *place_turret_shot(State *state, int32_t identity) {
    if (state->turret_shot_count == MAX_TURRET_SHOTS) {
        return NULL;
    }
    TurretShot *shot = &state->turret_shots[state->turret_shot_count++];
    *shot = (TurretShot){.target = identity / SERIAL_CYCLE,
                         .serial = (uint8_t)(identity % SERIAL_CYCLE)};
    return shot;
}

// Adds the entity to the state, or returns NULL if the key is invalid.
static void *place_entity(State *state, const Map *map, RecordKey key, PlayerId seats[MAX_SEATS],
                          Projectile *spare) {
    const int32_t id = record_key_id(key);
    switch (record_key_type(key)) {
    case RECORD_STAGE:
        return place_stage(state, map, id);
    case RECORD_PLAYER:
        return place_player(state, id);
    case RECORD_OWN_TEE:
        if (id / MAX_PLAYERS >= MAX_SEATS) {
            return NULL;
        }
        seats[id / MAX_PLAYERS] = id % MAX_PLAYERS;
        return place_tee(state, id % MAX_PLAYERS);
    case RECORD_TEE:
    case RECORD_CLOSE_TEE:
    case RECORD_RACE_TEE:
        return place_tee(state, id);
    case RECORD_PROJECTILE:
        return place_projectile(state, id);
    case RECORD_RACE_PROJECTILE:
        return find_projectile(state, id, spare);
    case RECORD_TURRET_SHOT:
        return place_turret_shot(state, id);
    case RECORD_PAUSE:
        return &state->pause;
    case RECORD_FLAG:
        return id / MAP_MAX_FLAGS < MAX_STAGES
                   ? &state->flags[id / MAP_MAX_FLAGS][id % MAP_MAX_FLAGS]
                   : NULL;
    case RECORD_SWITCH:
        return id / MARK_NUMBERS < MAX_STAGES && id % MARK_NUMBERS < map->marks.switch_count
                   ? &state->switches[id / MARK_NUMBERS][id % MARK_NUMBERS]
                   : NULL;
    case RECORD_SPAWNED_PICKUP:
        if (id >= MAX_SPAWNED_PICKUPS) {
            return NULL;
        }
        id_list_append(&state->spawned_pickup_ids, id);
        return &state->spawned_pickups[id];
    default:
        return &state->pickups[id / MAP_MAX_PICKUPS][id % MAP_MAX_PICKUPS];
    }
}

// Whether every reference that the rules follow between entities is valid.
static bool has_valid_references(const State *state, const Map *map) {
    bool valid = true;
    FOR_EACH_ID (stage, state->stage_ids) {
        valid = valid && mode_with_id(state->stages[stage].mode) != NULL;
        for (int32_t i = 0; i < map->flags.count; i++) {
            const Flag *flag = &state->flags[stage][i];
            valid = valid && (flag->state != FLAG_CARRIED || flag->carrier != NOBODY);
        }
    }
    FOR_EACH_ID (id, state->player_ids) {
        const Hook *hook = &state->tees[id].hook;
        valid = valid && state->stages[state->players[id].stage].open &&
                (hook->state != HOOK_ON_TEE || hook->target != NOBODY);
    }
    FOR_EACH_ID (slot, state->spawned_pickup_ids) {
        const SpawnedPickup *pickup = &state->spawned_pickups[slot];
        valid = valid && pickup_kind_is_valid(pickup->kind, pickup->weapon);
    }
    return valid;
}

bool snapshot_frame_to_state(const SnapshotFrame *frame, const RecordSchemas *schemas,
                             const Map *map, State *state, PlayerId seats[MAX_SEATS]) {
    empty_state(state, seats);
    state->step = frame->tick * STEPS_PER_TICK;
    bool valid = true;
    for (int32_t i = 0; valid && i < frame->entries.count; i++) {
        const FrameEntry *entry = &frame->entries.items[i];
        Projectile spare;
        void *entity = place_entity(state, map, entry->key, seats, &spare);
        valid = entity != NULL;
        if (valid) {
            entity_record_unpack(&schemas->of[record_key_type(entry->key)],
                                 snapshot_frame_values(frame, entry), entry->tick * STEPS_PER_TICK,
                                 entity);
        }
    }
    if (!valid || !has_valid_references(state, map)) {
        empty_state(state, seats);
        return false;
    }
    return true;
}
