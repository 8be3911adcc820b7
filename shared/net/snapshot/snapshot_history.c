#include "shared/net/snapshot/snapshot_history.h"

#include "shared/sim/flag.h"
#include "shared/sim/mode.h"
#include "shared/sim/projectile.h"

#include <string.h>

// Tees further apart than this seldom touch before the next snapshot.
enum { CLOSE_RANGE = 64 * UNIT };

SnapshotHistory *snapshot_history_create(void) {
    SnapshotHistory *snapshot_history = NEW(SnapshotHistory);
    record_schemas_init(&snapshot_history->schemas);
    return snapshot_history;
}

void snapshot_history_destroy(SnapshotHistory *snapshot_history) {
    for (int32_t i = 0; i < SNAPSHOT_HISTORY_TICKS; i++) {
        snapshot_frame_release(&snapshot_history->frames[i]);
    }
    free(snapshot_history->visibility.items);
    free(snapshot_history->earlier_visibility.items);
    free(snapshot_history->deltas.items);
    interest_index_release(&snapshot_history->interest_index);
    free(snapshot_history);
}

static void list(SnapshotHistory *snapshot_history, RecordType type, int32_t id, const void *entity,
                 RecordVisibility visibility) {
    const Tick tick = snapshot_history->tick;
    int32_t *values = snapshot_frame_add(&snapshot_history->frames[tick % SNAPSHOT_HISTORY_TICKS],
                                         &snapshot_history->schemas, record_key(type, id), tick);
    entity_record_pack(&snapshot_history->schemas.of[type], entity, tick * STEPS_PER_TICK, values);
    visibility.unchanged_since = tick;
    *LIST_ADD(snapshot_history->visibility) = visibility;
}

static RecordVisibility for_whole(StageId stage) {
    return (RecordVisibility){.stage = stage, .owner = NOBODY, .public = true};
}

static void list_players(SnapshotHistory *snapshot_history, const State *state, const Map *map,
                         const int8_t *seats) {
    FOR_EACH_ID (id, state->player_ids) {
        list(snapshot_history, RECORD_PLAYER, id, &state->players[id],
             for_whole(state->players[id].stage));
    }
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        FOR_EACH_ID (id, state->player_ids) {
            if (seats[id] == seat) {
                list(snapshot_history, RECORD_OWN_TEE, seat * MAX_PLAYERS + id, &state->tees[id],
                     (RecordVisibility){.owner = id, .position = state->tees[id].position});
            }
        }
    }
    FOR_EACH_ID (id, state->player_ids) {
        if (state->tees[id].state != TEE_ABSENT) {
            list(snapshot_history, RECORD_TEE, id, &state->tees[id],
                 (RecordVisibility){.stage = state->players[id].stage,
                                    .owner = id,
                                    .public = flag_carried_by(state, map, id) != NO_FLAG,
                                    .position = state->tees[id].position});
        }
    }
}

static void list_things(SnapshotHistory *snapshot_history, const State *state, const Map *map,
                        const Rules *rules) {
    for (int32_t i = 0; i < state->projectile_count; i++) {
        const Projectile *shot = &state->projectiles[i];
        list(snapshot_history, RECORD_PROJECTILE, projectile_identity(shot), shot,
             (RecordVisibility){.stage = shot->stage,
                                .owner = projectile_owner(shot),
                                .position = projectile_position(rules, shot, 0, shot->age)});
    }
    FOR_EACH_ID (stage, state->stage_ids) {
        for (int32_t i = 0; i < map->flags.count && stage_mode(&state->stages[stage])->flags; i++) {
            list(snapshot_history, RECORD_FLAG, stage * MAP_MAX_FLAGS + i, &state->flags[stage][i],
                 for_whole(stage));
        }
    }
    FOR_EACH_ID (stage, state->stage_ids) {
        for (int32_t i = 0; i < map->pickups.count; i++) {
            if (state->pickups[stage][i].wait > 0) {
                list(snapshot_history, RECORD_PICKUP, stage * MAP_MAX_PICKUPS + i,
                     &state->pickups[stage][i],
                     (RecordVisibility){.stage = stage,
                                        .owner = NOBODY,
                                        .position = spot_position(&map->pickups.items[i])});
            }
        }
    }
}

static void list_switches(SnapshotHistory *snapshot_history, const State *state, const Map *map) {
    FOR_EACH_ID (stage, state->stage_ids) {
        for (int32_t i = 0; i < map->marks.switch_count; i++) {
            const Switch *lever = &state->switches[stage][i];
            if (lever->off || lever->wait > 0) {
                list(snapshot_history, RECORD_SWITCH, stage * MARK_NUMBERS + i, lever,
                     for_whole(stage));
            }
        }
    }
}

// A client that knew these only to a quarter unit would mispredict every push and drag a little.
static void list_close_tees(SnapshotHistory *snapshot_history, const State *state,
                            const int8_t *seats) {
    TeeGrid *grid = &snapshot_history->grid;
    tee_grid_build(grid, state);
    IdSet needed = {0};
    memset(snapshot_history->close_to, 0, sizeof snapshot_history->close_to);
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
            id_set_add(&snapshot_history->close_to[id], tee->hook.target);
            id_set_add(&needed, id);
        }
        FOR_EACH_ID (other, close) {
            id_set_add(&snapshot_history->close_to[other], id);
            id_set_add(&needed, other);
        }
    }
    FOR_EACH_ID (id, grid->solid) {
        if (id_set_has(&needed, id)) {
            list(snapshot_history, RECORD_CLOSE_TEE, id, &state->tees[id],
                 (RecordVisibility){.stage = state->players[id].stage,
                                    .owner = id,
                                    .position = state->tees[id].position,
                                    .only_for = &snapshot_history->close_to[id]});
        }
    }
}

static void find_unchanged(SnapshotHistory *snapshot_history, const SnapshotFrame *earlier) {
    const SnapshotFrame *newest = snapshot_history_newest(snapshot_history);
    int32_t at = 0;
    for (int32_t i = 0; i < newest->entries.count; i++) {
        const FrameEntry *entry = &newest->entries.items[i];
        while (at < earlier->entries.count && earlier->entries.items[at].key < entry->key) {
            at++;
        }
        const size_t size =
            (size_t)snapshot_history->schemas.of[record_key_type(entry->key)].count *
            sizeof(int32_t);
        if (at < earlier->entries.count && earlier->entries.items[at].key == entry->key &&
            memcmp(snapshot_frame_values(earlier, &earlier->entries.items[at]),
                   snapshot_frame_values(newest, entry), size) == 0) {
            snapshot_history->visibility.items[i].unchanged_since =
                snapshot_history->earlier_visibility.items[at].unchanged_since;
        }
    }
}

void snapshot_history_add(SnapshotHistory *snapshot_history, const State *state, const Map *map,
                          const Rules *rules, const int8_t *seats) {
    const SnapshotFrame *earlier = snapshot_history_newest(snapshot_history);
    const RecordVisibilityList spare = snapshot_history->earlier_visibility;
    snapshot_history->earlier_visibility = snapshot_history->visibility;
    snapshot_history->visibility = spare;
    snapshot_history->visibility.count = snapshot_history->deltas.count = 0;
    snapshot_history->tick = state->step / STEPS_PER_TICK;
    snapshot_frame_clear(&snapshot_history->frames[snapshot_history->tick % SNAPSHOT_HISTORY_TICKS],
                         snapshot_history->tick);

    FOR_EACH_ID (stage, state->stage_ids) {
        list(snapshot_history, RECORD_STAGE, stage, &state->stages[stage], for_whole(stage));
    }
    list_players(snapshot_history, state, map, seats);
    list_things(snapshot_history, state, map, rules);
    list_switches(snapshot_history, state, map);
    list_close_tees(snapshot_history, state, seats);
    interest_index_clear(&snapshot_history->interest_index, snapshot_history->visibility.count);
    for (int32_t i = 0; i < snapshot_history->visibility.count; i++) {
        const RecordVisibility *visibility = &snapshot_history->visibility.items[i];
        interest_index_add(&snapshot_history->interest_index, i, visibility->public,
                           visibility->position, visibility->owner);
    }
    if (earlier->tick == snapshot_history->tick - 1) {
        find_unchanged(snapshot_history, earlier);
    }
}

EncodedDelta snapshot_history_encode(SnapshotHistory *snapshot_history, int32_t index,
                                     const FrameEntry *base) {
    RecordVisibility *visibility = &snapshot_history->visibility.items[index];
    const int32_t ago = base != NULL ? (int32_t)(snapshot_history->tick - base->tick) : 0;
    if (visibility->coded_bits == 0 || visibility->coded_ago != ago) {
        const SnapshotFrame *newest = snapshot_history_newest(snapshot_history);
        const FrameEntry *entry = &newest->entries.items[index];
        const RecordBase from = {
            base != NULL ? snapshot_frame_values(
                               &snapshot_history->frames[base->tick % SNAPSHOT_HISTORY_TICKS], base)
                         : NULL,
            ago * STEPS_PER_TICK};
        LIST_RESERVE(snapshot_history->deltas, snapshot_history->deltas.count + MAX_RECORD_BYTES);
        BitStream stream = bit_stream_writer(
            &snapshot_history->deltas.items[snapshot_history->deltas.count], MAX_RECORD_BYTES);
        entity_record_write(&stream, &snapshot_history->schemas.of[record_key_type(entry->key)],
                            from, snapshot_history->tick * STEPS_PER_TICK,
                            snapshot_frame_values(newest, entry));
        assert(!stream.failed);
        visibility->coded_ago = ago;
        visibility->coded_bits = stream.position;
        visibility->coded_offset = snapshot_history->deltas.count;
        snapshot_history->deltas.count += bit_stream_bytes_used(&stream);
    }
    return (EncodedDelta){visibility->coded_offset, visibility->coded_bits};
}
