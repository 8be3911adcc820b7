#include "server/race/leaderboard.h"

#include "server/net/notify.h"
#include "server/net/page_builder.h"
#include "server/net/run_sender.h"
#include "shared/base/text.h"
#include "shared/net/protocol/game_command.h"
#include "shared/sim/race.h"

#include <stdio.h>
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

void leaderboard_query(const RaceService *race, PlayerId id, QueryPurpose purpose) {
    post_query(race, race->roster->slots[id].client, purpose, team_size(race, id),
               &(StoreQuery){.kind = QUERY_LAPS});
}

void leaderboard_query_ghost(const RaceService *race, PlayerId id, const char *which) {
    const Client *client = race->roster->slots[id].client;
    StoreQuery query = {.kind = QUERY_GHOST};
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

static void send_top(const RaceService *race, const Client *client, const StoreQuery *answer) {
    int32_t shown = 0;
    for (const LapRow *row = answer->laps; row < answer->laps + answer->count; row++) {
        if (row->runners == answer->board.runners && shown++ < TOP_IN_CHAT) {
            notify_client(race->clients, client, "%d. %s %s%s%s", row->place,
                          lap_time_text(row->time_ns).text, row->name, row->runners > 1 ? ", " : "",
                          row->teammates);
        }
    }
    if (shown == 0) {
        notify_client(race->clients, client, "No lap is on record here for a team of %d.",
                      answer->board.runners);
    }
}

static void add_lap_row(PageBuilder page, const LapRow *lap) {
    char names[2 * CELL_SIZE] = "";
    text_append(names, sizeof names, "%d. %s%s%s", lap->place, lap->name,
                lap->runners > 1 ? ", " : "", lap->teammates);
    const GameCommand ghost = game_command_with(GAME_COMMAND_GHOST, run_id_text(lap->id).text);
    const LapText time = lap_time_text(lap->time_ns);
    page_add_row(page, (const char *const[PAGE_CELLS]){names, time.text},
                 game_command_text(&ghost).text);
}

static void send_page(const ClientTable *clients, const Client *client, const StoreQuery *answer) {
    const PageBuilder page = page_begin(clients, client, PAGE_NAME_LEADERBOARD, "Fastest laps");
    page_add_text(page, answer->count > 0 ? "Choose a lap to race against its ghost."
                                          : "No lap of this map is on record yet.");
    for (int32_t i = 0; i < answer->count; i++) {
        const LapRow *lap = &answer->laps[i];
        if (i == 0 || lap->runners != lap[-1].runners) {
            char heading[CELL_SIZE];
            snprintf(heading, sizeof heading, "Teams of %d", lap->runners);
            page_add_columns(page, (const char *const[PAGE_CELLS]){
                                       lap->runners > 1 ? heading : "Player", "Time"});
        }
        add_lap_row(page, lap);
    }
    page_end(page);
}

void leaderboard_send_answer(const RaceService *race, Client *client, StoreQuery *answer) {
    if (answer->purpose == PURPOSE_PLACE) {
        send_place(race, client, answer);
    } else if (client == NULL) {
        return;
    } else if (answer->purpose == PURPOSE_LEADERBOARD) {
        send_page(race->clients, client, answer);
    } else if (answer->purpose == PURPOSE_TOP) {
        send_top(race, client, answer);
    } else if (answer->file.data != NULL) {
        run_sender_post(client,
                        answer->purpose == PURPOSE_GHOST ? RUN_TRANSFER_GHOST : RUN_TRANSFER_RECORD,
                        &answer->file);
    } else if (answer->purpose == PURPOSE_GHOST) {
        notify_client(race->clients, client, "No such run is on record for this map.");
    }
}
