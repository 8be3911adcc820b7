// Race records: into the store, and out again as leaderboards and ghosts.
#include "server/core.h"

#include "shared/base/text.h"
#include "shared/sim/race.h"

#include <string.h>

enum { TOP_IN_CHAT = 5 };

static int32_t team_size(const Server *server, PlayerId id) {
    const State *state = server_state(server);
    const StageId stage = state->players[id].stage;
    int32_t count = 0;
    FOR_EACH_ID (other, state->player_ids) {
        count +=
            state->players[other].stage == stage && state->players[other].team != TEAM_SPECTATORS;
    }
    return stage == MAIN_STAGE ? 1 : MAX(count, 1);
}

static void ask(Server *server, const Client *client, QueryPurpose asked, int32_t runners,
                StoreQuery *query) {
    query->peer = client->peer;
    query->purpose = (int32_t)asked;
    query->board =
        (LeaderboardKey){server->map_hash, race_tunings_hash(&server->config.tunings), runners};
    if (!store_post_query(server->services.store, query) && asked != PURPOSE_RECORD) {
        chat_tell(server, client, "This server keeps no records.");
    }
}

void records_add(Server *server, const VerifyJob *attempt) {
    const Run *run = attempt->run;
    LapRecord *record = memory_new(1, sizeof *record + attempt->packed.size);
    *record = (LapRecord){
        .row = {run->id, .runners = run->runners, .time_ns = run_time_ns(run), .date = run->date},
        .key = attempt->key,
        .board = run_leaderboard_key(run),
        .simulation = run->simulation_version,
        .split_count = run->split_count,
        .file_size = attempt->packed.size};
    text_copy(record->row.name, sizeof record->row.name, run->profile.name);
    text_copy(record->row.teammates, sizeof record->row.teammates, run->teammates);
    text_copy(record->map, sizeof record->map, run->map_name);
    memcpy(record->splits, run->splits, sizeof record->splits);
    memcpy(record->file, attempt->packed.data, attempt->packed.size);
    store_add_lap(server->services.store, record);
    store_post_query(server->services.store,
                     &(StoreQuery){attempt->peer, PURPOSE_PLACE, QUERY_LAPS, .board = record->board,
                                   .run_id = run->id});
    free(record);
}

void records_ask(Server *server, PlayerId id, QueryPurpose asked) {
    ask(server, server->members[id].client, asked, team_size(server, id),
        &(StoreQuery){.kind = QUERY_LAPS});
}

void records_ask_ghost(Server *server, PlayerId id, const char *which) {
    const Client *client = server->members[id].client;
    StoreQuery query = {.kind = QUERY_GHOST};
    int64_t place = 1;
    if (!run_id_parse(which, &query.run_id)) {
        if (which[0] != '\0' && (!text_to_int(which, &place) || place < 1 || place > TOP_ROWS)) {
            chat_tell(server, client, "Type /ghost with a place from 1 to %d, or with a run's id.",
                      TOP_ROWS);
            return;
        }
        query.place = (int32_t)place;
    }
    ask(server, client, PURPOSE_GHOST, team_size(server, id), &query);
}

void records_ask_fastest(Server *server, Client *client, int32_t runners) {
    if (rate_limiter_allow(&client->requests, server->now, 0.5, 20)) {
        ask(server, client, PURPOSE_RECORD, runners,
            &(StoreQuery){.kind = QUERY_GHOST, .place = 1});
    }
}

static void tell_place(Server *server, const Client *client, const StoreQuery *answer) {
    for (const LapRow *row = answer->laps; row < answer->laps + answer->count; row++) {
        if (!run_ids_equal(row->id, answer->run_id) || answer->board.map_hash != server->map_hash) {
            continue;
        }
        if (row->place == 1) {
            server_announce(server, "%s is a new server record!", lap_time_text(row->time_ns).text);
            clients_broadcast(server,
                              &(Message){MESSAGE_LAP, .lap = {LAP_UPDATE_RECORD, .id = row->id,
                                                              .runners = row->runners}});
        } else if (client != NULL) {
            chat_tell(server, client, "That is place %d on this server.", row->place);
        }
    }
}

static void tell_top(Server *server, const Client *client, const StoreQuery *answer) {
    int32_t told = 0;
    for (const LapRow *row = answer->laps; row < answer->laps + answer->count; row++) {
        if (row->runners == answer->board.runners && told++ < TOP_IN_CHAT) {
            chat_tell(server, client, "%d. %s %s%s%s", row->place, lap_time_text(row->time_ns).text,
                      row->name, row->runners > 1 ? ", " : "", row->teammates);
        }
    }
    if (told == 0) {
        chat_tell(server, client, "No lap is on record here for a team of %d.",
                  answer->board.runners);
    }
}

void records_deliver(Server *server, Client *client, StoreQuery *answer) {
    if (answer->purpose == PURPOSE_PLACE) {
        tell_place(server, client, answer);
    } else if (client == NULL) {
        return;
    } else if (answer->purpose == PURPOSE_LEADERBOARD) {
        page_laps(server, client, answer);
    } else if (answer->purpose == PURPOSE_TOP) {
        tell_top(server, client, answer);
    } else if (answer->file.data != NULL) {
        run_sender_post(client,
                        answer->purpose == PURPOSE_GHOST ? RUN_TRANSFER_GHOST : RUN_TRANSFER_RECORD,
                        &answer->file);
    } else if (answer->purpose == PURPOSE_GHOST) {
        chat_tell(server, client, "No such run is on record for this map.");
    }
}
