#include "shared/net/snapshot/snapshot_history.h"

#include "shared/sim/flag.h"
#include "shared/sim/map_rules.h"
#include "shared/sim/mode.h"
#include "shared/sim/projectile.h"
#include "shared/sim/race.h"
#include "shared/sim/turret.h"

#include <string.h>

// Tees further apart than this seldom touch before the next snapshot.
enum { CLOSE_RANGE = 64 * UNIT };

SnapshotHistory *snapshot_history_create(void) {
    SnapshotHistory *history = NEW(SnapshotHistory);
    record_schemas_init(&history->schemas);
    return history;
}

void snapshot_history_destroy(SnapshotHistory *history) {
    for (int32_t i = 0; i < SNAPSHOT_HISTORY_TICKS; i++) {
        snapshot_frame_release(&history->frames[i]);
    }
    free(history->visibility.items);
    free(history->earlier_visibility.items);
    free(history->deltas.items);
    interest_index_release(&history->interest_index);
    free(history);
}

static void add_record(SnapshotHistory *history, RecordType type, int32_t id, const void *entity,
                       RecordVisibility visibility) {
    const Tick tick = history->tick;
    int32_t *values = snapshot_frame_add(&history->frames[tick % SNAPSHOT_HISTORY_TICKS],
                                         &history->schemas, record_key(type, id), tick);
    entity_record_pack(&history->schemas.of[type], entity, tick * STEPS_PER_TICK, values);
    visibility.unchanged_since = tick;
    *LIST_ADD(history->visibility) = visibility;
}

static RecordVisibility for_whole_stage(StageId stage) {
    return (RecordVisibility){.stage = stage, .owner = NOBODY, .public = true};
}

static RecordVisibility for_shot(const Map *map, const Rules *rules, const Projectile *shot) {
    Rules scratch;
    return (RecordVisibility){.stage = shot->stage,
                              .owner = projectile_owner(shot),
                              .position = projectile_position(
                                  rules_for_shot(rules, map, shot, &scratch), shot, 0, shot->age)};
}

static void add_players(SnapshotHistory *history, const State *state, const Map *map,
                        const int8_t *seats) {
    FOR_EACH_ID (id, state->player_ids) {
        add_record(history, RECORD_PLAYER, id, &state->players[id],
                   for_whole_stage(state->players[id].stage));
    }
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        FOR_EACH_ID (id, state->player_ids) {
            if (seats[id] == seat) {
                add_record(history, RECORD_OWN_TEE, seat * MAX_PLAYERS + id, &state->tees[id],
                           (RecordVisibility){.owner = id, .position = state->tees[id].position});
            }
        }
    }
    FOR_EACH_ID (id, state->player_ids) {
        if (state->tees[id].state != TEE_ABSENT) {
            add_record(history, RECORD_TEE, id, &state->tees[id],
                       (RecordVisibility){.stage = state->players[id].stage,
                                          .owner = id,
                                          .public = flag_carried_by(state, map, id) != NO_FLAG,
                                          .position = state->tees[id].position});
        }
    }
}

static void add_items(SnapshotHistory *history, const State *state, const Map *map,
                      const Rules *rules) {
    for (int32_t i = 0; i < state->projectile_count; i++) {
        const Projectile *shot = &state->projectiles[i];
        add_record(history, RECORD_PROJECTILE, projectile_identity(shot), shot,
                   for_shot(map, rules, shot));
    }
    FOR_EACH_ID (stage, state->stage_ids) {
        for (int32_t i = 0; i < map->flags.count && stage_mode(&state->stages[stage])->flags; i++) {
            add_record(history, RECORD_FLAG, stage * MAP_MAX_FLAGS + i, &state->flags[stage][i],
                       for_whole_stage(stage));
        }
    }
    FOR_EACH_ID (stage, state->stage_ids) {
        for (int32_t i = 0; i < map->pickups.count; i++) {
            if (state->pickups[stage][i].wait > 0) {
                add_record(history, RECORD_PICKUP, stage * MAP_MAX_PICKUPS + i,
                           &state->pickups[stage][i],
                           (RecordVisibility){.stage = stage,
                                              .owner = NOBODY,
                                              .position = spot_position(&map->pickups.items[i])});
            }
        }
    }
}

static void add_switches(SnapshotHistory *history, const State *state, const Map *map) {
    FOR_EACH_ID (stage, state->stage_ids) {
        for (int32_t i = 0; i < map->marks.switch_count; i++) {
            const Switch *switch_state = &state->switches[stage][i];
            if (switch_state->off || switch_state->wait > 0) {
                add_record(history, RECORD_SWITCH, stage * MARK_NUMBERS + i, switch_state,
                           for_whole_stage(stage));
            }
        }
    }
}

// Exact motion for tees that may collide. With quarter-unit positions, a client would mispredict
// every push and drag a little.
static void add_close_tees(SnapshotHistory *history, const State *state, const int8_t *seats) {
    TeeGrid *grid = &history->grid;
    tee_grid_build(grid, state);
    IdSet needed = {0};
    memset(history->close_to, 0, sizeof history->close_to);
    FOR_EACH_ID (id, grid->solid) {
        const Tee *tee = &state->tees[id];
        IdList close = {0};
        if (seats[id] != NO_SEAT) {
            tee_grid_query(grid, state->players[id].stage,
                           box_around(tee->position, tee->position, CLOSE_RANGE), &close);
            id_list_remove(&close, id);
        }
        if (tee->hook.state == HOOK_ON_TEE && state_is_solid(state, tee->hook.target)) {
            id_list_append(&close, tee->hook.target);
            id_set_add(&history->close_to[id], tee->hook.target);
            id_set_add(&needed, id);
        }
        FOR_EACH_ID (other, close) {
            id_set_add(&history->close_to[other], id);
            id_set_add(&needed, other);
        }
    }
    FOR_EACH_ID (id, grid->solid) {
        if (id_set_has(&needed, id)) {
            add_record(history, RECORD_CLOSE_TEE, id, &state->tees[id],
                       (RecordVisibility){.stage = state->players[id].stage,
                                          .owner = id,
                                          .position = state->tees[id].position,
                                          .only_for = &history->close_to[id]});
        }
    }
}

static void add_spawned_pickups(SnapshotHistory *history, const State *state) {
    FOR_EACH_ID (slot, state->spawned_pickup_ids) {
        const SpawnedPickup *pickup = &state->spawned_pickups[slot];
        add_record(history, RECORD_SPAWNED_PICKUP, slot, pickup,
                   (RecordVisibility){.stage = MAIN_STAGE,
                                      .owner = NOBODY,
                                      .position = {pickup->x * UNIT, pickup->y * UNIT}});
    }
}

static void add_race_records(SnapshotHistory *history, const State *state, const Map *map,
                             const Rules *rules) {
    const RecordSchemas *schemas = &history->schemas;
    FOR_EACH_ID (id, state->player_ids) {
        const Tee *tee = &state->tees[id];
        if (!entity_record_is_blank(&schemas->of[RECORD_RACE_TEE], tee)) {
            add_record(history, RECORD_RACE_TEE, id, tee,
                       (RecordVisibility){.stage = state->players[id].stage,
                                          .owner = id,
                                          .position = tee->position});
        }
    }
    for (int32_t i = 0; i < state->projectile_count; i++) {
        const Projectile *shot = &state->projectiles[i];
        if (!entity_record_is_blank(&schemas->of[RECORD_RACE_PROJECTILE], shot)) {
            add_record(history, RECORD_RACE_PROJECTILE, projectile_identity(shot), shot,
                       for_shot(map, rules, shot));
        }
    }
    for (int32_t i = 0; i < state->turret_shot_count; i++) {
        const TurretShot *shot = &state->turret_shots[i];
        add_record(history, RECORD_TURRET_SHOT, turret_shot_identity(shot), shot,
                   (RecordVisibility){.stage = shot->stage,
                                      .owner = shot->target,
                                      .position = turret_shot_position(shot, shot->age)});
    }
}

static void find_unchanged(SnapshotHistory *history, const SnapshotFrame *earlier) {
    const SnapshotFrame *newest = snapshot_history_newest(history);
    int32_t at = 0;
    for (int32_t i = 0; i < newest->entries.count; i++) {
        const FrameEntry *entry = &newest->entries.items[i];
        while (at < earlier->entries.count && earlier->entries.items[at].key < entry->key) {
            at++;
        }
        const size_t size =
            (size_t)history->schemas.of[record_key_type(entry->key)].count * sizeof(int32_t);
        if (at < earlier->entries.count && earlier->entries.items[at].key == entry->key &&
            memcmp(snapshot_frame_values(earlier, &earlier->entries.items[at]),
                   snapshot_frame_values(newest, entry), size) == 0) {
            history->visibility.items[i].unchanged_since =
                history->earlier_visibility.items[at].unchanged_since;
        }
    }
}

void snapshot_history_add(SnapshotHistory *history, const State *state, const Map *map,
                          const Rules *rules, const int8_t *seats) {
    const SnapshotFrame *earlier = snapshot_history_newest(history);
    const RecordVisibilityList spare = history->earlier_visibility;
    history->earlier_visibility = history->visibility;
    history->visibility = spare;
    history->visibility.count = history->deltas.count = 0;
    history->tick = state->step / STEPS_PER_TICK;
    snapshot_frame_clear(&history->frames[history->tick % SNAPSHOT_HISTORY_TICKS], history->tick);

    FOR_EACH_ID (stage, state->stage_ids) {
        add_record(history, RECORD_STAGE, stage, &state->stages[stage], for_whole_stage(stage));
    }
    add_players(history, state, map, seats);
    add_items(history, state, map, rules);
    add_switches(history, state, map);
    add_close_tees(history, state, seats);
    add_spawned_pickups(history, state);
    if (race_stages(state) != 0 || map->portals.count > 0) {
        add_race_records(history, state, map, rules);
    }
    if (state_has_pause(state)) {
        add_record(history, RECORD_PAUSE, 0, &state->pause, for_whole_stage(MAIN_STAGE));
    }
    interest_index_clear(&history->interest_index, history->visibility.count);
    for (int32_t i = 0; i < history->visibility.count; i++) {
        const RecordVisibility *visibility = &history->visibility.items[i];
        interest_index_add(&history->interest_index, i, visibility->public, visibility->position,
                           visibility->owner);
    }
    if (earlier->tick == history->tick - 1) {
        find_unchanged(history, earlier);
    }
}

EncodedDelta snapshot_history_encode(SnapshotHistory *history, int32_t index,
                                     const FrameEntry *base) {
    RecordVisibility *visibility = &history->visibility.items[index];
    const int32_t ago = base != NULL ? (int32_t)(history->tick - base->tick) : 0;
    if (visibility->coded_bits == 0 || visibility->coded_ago != ago) {
        const SnapshotFrame *newest = snapshot_history_newest(history);
        const FrameEntry *entry = &newest->entries.items[index];
        const RecordBase from = {
            base != NULL
                ? snapshot_frame_values(&history->frames[base->tick % SNAPSHOT_HISTORY_TICKS], base)
                : NULL,
            ago * STEPS_PER_TICK};
        LIST_RESERVE(history->deltas, history->deltas.count + MAX_RECORD_BYTES);
        BitStream stream =
            bit_stream_writer(&history->deltas.items[history->deltas.count], MAX_RECORD_BYTES);
        entity_record_write(&stream, &history->schemas.of[record_key_type(entry->key)], from,
                            history->tick * STEPS_PER_TICK, snapshot_frame_values(newest, entry));
        assert(!stream.failed);
        visibility->coded_ago = ago;
        visibility->coded_bits = stream.position;
        visibility->coded_offset = history->deltas.count;
        history->deltas.count += bit_stream_bytes_used(&stream);
    }
    return (EncodedDelta){visibility->coded_offset, visibility->coded_bits};
}
