#include "net/catalog.h"

#include "sim/flag.h"
#include "sim/mode.h"
#include "sim/projectile.h"

#include <string.h>

// Tees further apart than this seldom touch before the next snapshot.
enum { CLOSE_RANGE = 64 * UNIT };

Catalog *catalog_create(void) {
    Catalog *catalog = NEW(Catalog);
    schemas_init(&catalog->schemas);
    return catalog;
}

void catalog_destroy(Catalog *catalog) {
    for (int32_t i = 0; i < LEDGER_TICKS; i++) {
        ledger_release(&catalog->ledgers[i]);
    }
    free(catalog->listings.items);
    free(catalog->earlier_listings.items);
    free(catalog->codings.items);
    sieve_release(&catalog->sieve);
    free(catalog);
}

static void list(Catalog *catalog, RecordType type, int32_t id, const void *entity,
                 Listing listing) {
    const Tick tick = catalog->tick;
    int32_t *values = ledger_add(&catalog->ledgers[tick % LEDGER_TICKS], &catalog->schemas,
                                 record_key(type, id), tick);
    record_pack(&catalog->schemas.of[type], entity, tick * STEPS_PER_TICK, values);
    listing.unchanged_since = tick;
    *LIST_ADD(catalog->listings) = listing;
}

static Listing for_whole(StageId stage) {
    return (Listing){.stage = stage, .owner = NOBODY, .public = true};
}

static void list_players(Catalog *catalog, const State *state, const Map *map,
                         const int8_t *seats) {
    FOR_EACH_ID (id, state->player_ids) {
        list(catalog, RECORD_PLAYER, id, &state->players[id], for_whole(state->players[id].stage));
    }
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        FOR_EACH_ID (id, state->player_ids) {
            if (seats[id] == seat) {
                list(catalog, RECORD_OWN_TEE, seat * MAX_PLAYERS + id, &state->tees[id],
                     (Listing){.owner = id, .position = state->tees[id].position});
            }
        }
    }
    FOR_EACH_ID (id, state->player_ids) {
        if (state->tees[id].state != TEE_ABSENT) {
            list(catalog, RECORD_TEE, id, &state->tees[id],
                 (Listing){.stage = state->players[id].stage,
                           .owner = id,
                           .public = flag_carried_by(state, map, id) != NO_FLAG,
                           .position = state->tees[id].position});
        }
    }
}

static void list_things(Catalog *catalog, const State *state, const Map *map, const Rules *rules) {
    for (int32_t i = 0; i < state->projectile_count; i++) {
        const Projectile *shot = &state->projectiles[i];
        list(catalog, RECORD_PROJECTILE, projectile_identity(shot), shot,
             (Listing){.stage = shot->stage,
                       .owner = projectile_owner(shot),
                       .position = projectile_position(rules, shot, 0, shot->age)});
    }
    FOR_EACH_ID (stage, state->stage_ids) {
        for (int32_t i = 0; i < map->flags.count && stage_mode(&state->stages[stage])->flags; i++) {
            list(catalog, RECORD_FLAG, stage * MAP_MAX_FLAGS + i, &state->flags[stage][i],
                 for_whole(stage));
        }
    }
    FOR_EACH_ID (stage, state->stage_ids) {
        for (int32_t i = 0; i < map->pickups.count; i++) {
            if (state->pickups[stage][i].wait > 0) {
                list(catalog, RECORD_PICKUP, stage * MAP_MAX_PICKUPS + i, &state->pickups[stage][i],
                     (Listing){.stage = stage,
                               .owner = NOBODY,
                               .position = spot_position(&map->pickups.items[i])});
            }
        }
    }
}

static void list_switches(Catalog *catalog, const State *state, const Map *map) {
    FOR_EACH_ID (stage, state->stage_ids) {
        for (int32_t i = 0; i < map->marks.switch_count; i++) {
            const Switch *lever = &state->switches[stage][i];
            if (lever->off || lever->wait > 0) {
                list(catalog, RECORD_SWITCH, stage * MARK_NUMBERS + i, lever, for_whole(stage));
            }
        }
    }
}

// A client that knew these only to a quarter unit would mispredict every push and drag a little.
static void list_close_tees(Catalog *catalog, const State *state, const int8_t *seats) {
    Neighbours *neighbours = &catalog->neighbours;
    neighbours_build(neighbours, state);
    IdSet needed = {0};
    memset(catalog->close_to, 0, sizeof catalog->close_to);
    FOR_EACH_ID (id, neighbours->solid) {
        const Tee *tee = &state->tees[id];
        IdList close = {0};
        if (seats[id] != NO_SEAT) {
            neighbours_in(neighbours, state->players[id].stage,
                          box_around(tee->position, tee->position, CLOSE_RANGE), &close);
            ids_remove(&close, id);
        }
        if (tee->hook.state == HOOK_ON_TEE && state_is_solid(state, tee->hook.target)) {
            ids_append(&close, tee->hook.target);
            id_set_add(&catalog->close_to[id], tee->hook.target);
            id_set_add(&needed, id);
        }
        FOR_EACH_ID (other, close) {
            id_set_add(&catalog->close_to[other], id);
            id_set_add(&needed, other);
        }
    }
    FOR_EACH_ID (id, neighbours->solid) {
        if (id_set_has(&needed, id)) {
            list(catalog, RECORD_CLOSE_TEE, id, &state->tees[id],
                 (Listing){.stage = state->players[id].stage,
                           .owner = id,
                           .position = state->tees[id].position,
                           .only_for = &catalog->close_to[id]});
        }
    }
}

static void find_unchanged(Catalog *catalog, const Ledger *earlier) {
    const Ledger *newest = catalog_newest(catalog);
    int32_t at = 0;
    for (int32_t i = 0; i < newest->entries.count; i++) {
        const Entry *entry = &newest->entries.items[i];
        while (at < earlier->entries.count && earlier->entries.items[at].key < entry->key) {
            at++;
        }
        const size_t size =
            (size_t)catalog->schemas.of[key_type(entry->key)].count * sizeof(int32_t);
        if (at < earlier->entries.count && earlier->entries.items[at].key == entry->key &&
            memcmp(ledger_values(earlier, &earlier->entries.items[at]),
                   ledger_values(newest, entry), size) == 0) {
            catalog->listings.items[i].unchanged_since =
                catalog->earlier_listings.items[at].unchanged_since;
        }
    }
}

void catalog_take(Catalog *catalog, const State *state, const Map *map, const Rules *rules,
                  const int8_t *seats) {
    const Ledger *earlier = catalog_newest(catalog);
    const Listings spare = catalog->earlier_listings;
    catalog->earlier_listings = catalog->listings;
    catalog->listings = spare;
    catalog->listings.count = catalog->codings.count = 0;
    catalog->tick = state->step / STEPS_PER_TICK;
    ledger_clear(&catalog->ledgers[catalog->tick % LEDGER_TICKS], catalog->tick);

    FOR_EACH_ID (stage, state->stage_ids) {
        list(catalog, RECORD_STAGE, stage, &state->stages[stage], for_whole(stage));
    }
    list_players(catalog, state, map, seats);
    list_things(catalog, state, map, rules);
    list_switches(catalog, state, map);
    list_close_tees(catalog, state, seats);
    sieve_clear(&catalog->sieve, catalog->listings.count);
    for (int32_t i = 0; i < catalog->listings.count; i++) {
        const Listing *listing = &catalog->listings.items[i];
        sieve_add(&catalog->sieve, i, listing->public, listing->position, listing->owner);
    }
    if (earlier->tick == catalog->tick - 1) {
        find_unchanged(catalog, earlier);
    }
}

Coding catalog_code(Catalog *catalog, int32_t index, const Entry *base) {
    Listing *listing = &catalog->listings.items[index];
    const int32_t ago = base != NULL ? (int32_t)(catalog->tick - base->tick) : 0;
    if (listing->coded_bits == 0 || listing->coded_ago != ago) {
        const Ledger *newest = catalog_newest(catalog);
        const Entry *entry = &newest->entries.items[index];
        const RecordBase from = {
            base != NULL ? ledger_values(&catalog->ledgers[base->tick % LEDGER_TICKS], base) : NULL,
            ago * STEPS_PER_TICK};
        LIST_RESERVE(catalog->codings, catalog->codings.count + MAX_RECORD_BYTES);
        Stream stream =
            stream_writer(&catalog->codings.items[catalog->codings.count], MAX_RECORD_BYTES);
        record_write(&stream, &catalog->schemas.of[key_type(entry->key)], from,
                     catalog->tick * STEPS_PER_TICK, ledger_values(newest, entry));
        assert(!stream.failed);
        listing->coded_ago = ago;
        listing->coded_bits = stream.position;
        listing->coded_offset = catalog->codings.count;
        catalog->codings.count += stream_bytes_used(&stream);
    }
    return (Coding){listing->coded_offset, listing->coded_bits};
}
