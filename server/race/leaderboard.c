#include "server/race/leaderboard.h"

#include "server/net/notify.h"
#include "server/net/run_sender.h"
#include "server/race/leaderboard_text.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"
#include "shared/sim/race.h"

#include <string.h>

static int32_t team_size(const RaceService *race, PlayerId id) {
    return MAX(race_team(game_state(race->game), id).count, 1);
}

static void post_query(const RaceService *race, const Client *client, QueryPurpose purpose,
                       int32_t runners, StoreQuery *query) {
    query->peer = client->peer;
    query->purpose = (int32_t)purpose;
    query->board = (LeaderboardKey){race->game->map_hash,
                                    race_tunings_hash(&race->game->tunings->common), runners};
    text_copy(query->map, sizeof query->map, race->game->world->map->name);
    if (!store_post_query(race->store, query) && purpose != PURPOSE_RECORD) {
        notify_client(race->clients, client, "This server keeps no records.");
    }
}

void leaderboard_add(const RaceService *race, const VerifyJob *job) {
    const Run *run = job->run;
    LapRecord *record = memory_new(1, sizeof *record + job->packed.size);
    *record = (LapRecord){
        .row = {run->id, .runners = run->runners, .time_ns = run_time_ns(run), .date = run->date},
        .key = job->key,
        .board = run_leaderboard_key(run),
        .simulation = run->simulation_version,
        .split_count = run->split_count,
        .file_size = job->packed.size};
    text_copy(record->row.name, sizeof record->row.name, run->profile.name);
    text_copy(record->row.teammates, sizeof record->row.teammates, run->teammates);
    text_copy(record->map, sizeof record->map, run->map_name);
    memcpy(record->splits, run->splits, sizeof record->splits);
    memcpy(record->file, job->packed.data, job->packed.size);
    store_add_lap(race->store, record);
    store_post_query(race->store, &(StoreQuery){job->peer, PURPOSE_PLACE, QUERY_LAPS,
                                                .board = record->board, .run_id = run->id});
    free(record);
}

void leaderboard_query(const RaceService *race, PlayerId id, QueryPurpose purpose,
                       const char *which) {
    post_query(race, race->roster->slots[id].client, purpose, team_size(race, id),
               &(StoreQuery){.kind = QUERY_LAPS, .old_version = old_version_take(&which)});
}

void leaderboard_query_ghost(const RaceService *race, PlayerId id, const char *which) {
    const Client *client = race->roster->slots[id].client;
    StoreQuery query = {.kind = QUERY_GHOST, .old_version = old_version_take(&which)};
    int64_t place = 1;
    if (!run_id_parse(which, &query.run_id)) {
        if (which[0] != '\0' && (!text_to_int(which, &place) || place < 1 || place > TOP_ROWS)) {
            notify_client(race->clients, client,
                          "Type /ghost with a place from 1 to %d, or with a run's id.", TOP_ROWS);
            return;
        }
        query.place = (int32_t)place;
    }
    post_query(race, client, PURPOSE_GHOST, team_size(race, id), &query);
}

void leaderboard_query_fastest(const RaceService *race, Client *client, int32_t runners) {
    if (client_allow_request(client, race->clock->now)) {
        post_query(race, client, PURPOSE_RECORD, runners,
                   &(StoreQuery){.kind = QUERY_GHOST, .place = 1});
    }
}

static void send_place(const RaceService *race, const Client *client, const StoreQuery *answer) {
    for (const LapRow *row = answer->laps; row < answer->laps + answer->count; row++) {
        if (!run_ids_equal(row->id, answer->run_id) ||
            answer->board.map_hash != race->game->map_hash) {
            continue;
        }
        if (row->place == 1) {
            notify_all(race->clients, "%s is a new server record!",
                       lap_time_text(row->time_ns).text);
            client_table_broadcast(race->clients,
                                   &(Message){MESSAGE_LAP, .lap = {LAP_UPDATE_RECORD, .id = row->id,
                                                                   .runners = row->runners}});
        } else if (client != NULL) {
            notify_client(race->clients, client, "That is place %d on this server.", row->place);
        }
    }
}

void leaderboard_send_answer(const RaceService *race, Client *client, StoreQuery *answer) {
    if (answer->purpose == PURPOSE_PLACE) {
        send_place(race, client, answer);
    } else if (client == NULL) {
        return;
    } else if (answer->purpose == PURPOSE_LEADERBOARD) {
        leaderboard_send_page(race->clients, client, answer,
                              map_has_course(race->game->world->map));
    } else if (answer->purpose == PURPOSE_TOP) {
        leaderboard_send_top(race->clients, client, answer, map_has_course(race->game->world->map));
    } else if (answer->file.data != NULL) {
        run_sender_post(client,
                        answer->purpose == PURPOSE_GHOST ? RUN_TRANSFER_GHOST : RUN_TRANSFER_RECORD,
                        &answer->file);
    } else if (answer->purpose == PURPOSE_GHOST) {
        notify_client(race->clients, client,
                      "No such run is on record for this map. /top lists them.");
    }
}
