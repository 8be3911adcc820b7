#include "server/game/lifetime_stats.h"

#include "server/game/stats_pages.h"
#include "server/net/notify.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"

#include <inttypes.h>

void match_records_clear_stage(MatchRecords *records, StageId stage) {
    free(records->last_results[stage]);
    records->last_results[stage] = NULL;
}

void match_records_release(MatchRecords *records) {
    for (StageId stage = 0; stage < MAX_STAGES; stage++) {
        match_records_clear_stage(records, stage);
    }
}

// What the player has done since the last call.
static PlayerResult take_unsaved(Roster *roster, const State *state, PlayerId id) {
    PlayerSlot *slot = &roster->slots[id];
    const PlayerStats *now = &roster->stats[id];
    const PlayerStats *before = &slot->saved_stats;
    const Player *player = &state->players[id];
    PlayerResult row = {.key = slot->client != NULL ? slot->client->key : (PublicKey){{0}},
                        .team = player->team,
                        .score = player->score,
                        .stats = {.kills = now->kills - before->kills,
                                  .deaths = now->deaths - before->deaths,
                                  .captures = now->captures - before->captures}};
    text_copy(row.name, sizeof row.name, slot->profile.name);
    for (Weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        row.stats.shots += now->shots[weapon] - before->shots[weapon];
        row.stats.hits += now->hits[weapon] - before->hits[weapon];
    }
    for (TimeCategory category = 0; category < TIME_PAUSED; category++) {
        row.stats.seconds +=
            now->steps[category] / STEPS_PER_SECOND - before->steps[category] / STEPS_PER_SECOND;
    }
    slot->saved_stats = *now;
    return row;
}

static void add_to_store(const MatchRecords *records, Roster *roster, const State *state,
                         PlayerId id) {
    if (roster->slots[id].client != NULL) {
        const PlayerResult row = take_unsaved(roster, state, id);
        store_add_lifetime_stats(records->store, server_clock_date(records->clock), &row);
    }
}

void lifetime_stats_save_player(const MatchRecords *records, Roster *roster, const State *state,
                                PlayerId id) {
    if (!roster->slots[id].in_match) {
        roster_discard_unsaved_stats(roster, id);
    }
    add_to_store(records, roster, state, id);
}

static void log_result(const MatchResult *match, const Stage *stage) {
    if (stage->winning_team != TEAM_NONE) {
        log_info("%s wins: red %d, blue %d", team_name(stage->winning_team), match->red_score,
                 match->blue_score);
    } else if (match->count > 0) {
        log_info("%s wins with %d", match->players[0].name, match->players[0].score);
    }
}

static void save_match(MatchRecords *records, Roster *roster, const Game *game, StageId stage_id) {
    const State *state = game_state(game);
    const Stage *stage = &state->stages[stage_id];
    free(records->last_results[stage_id]);
    MatchResult *match = records->last_results[stage_id] = NEW(MatchResult);
    text_copy(match->map, sizeof match->map, game->world->map->name);
    text_copy(match->mode, sizeof match->mode, game_mode_name(game, stage_id));
    text_copy(match->mode_title, sizeof match->mode_title, game_mode_title(game, stage_id));
    match->seconds = stage->clock / STEPS_PER_SECOND;
    match->red_score = stage->team_scores[TEAM_RED];
    match->blue_score = stage->team_scores[TEAM_BLUE];
    match->counts_captures =
        stage_mode(stage)->flags && !(stage_id == MAIN_STAGE && game_has_mod_rules(game));
    match->captures[TEAM_RED] = stage->captures[TEAM_RED];
    match->captures[TEAM_BLUE] = stage->captures[TEAM_BLUE];
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (player->stage != stage_id) {
            continue;
        }
        if (player->team == TEAM_SPECTATORS) {
            add_to_store(records, roster, state, id); // what they did before they began to spectate
            continue;
        }
        PlayerResult *row = &match->players[match->count++];
        for (; row > match->players && row[-1].score < player->score; row--) {
            row[0] = row[-1];
        }
        *row = take_unsaved(roster, state, id);
        row->stats.matches = 1;
        row->stats.wins =
            id == stage->winner || teams_are_allied(player->team, stage->winning_team);
    }
    log_result(match, stage);
    store_add_match(records->store, server_clock_date(records->clock), match);
}

void lifetime_stats_save_ended_matches(MatchRecords *records, Roster *roster, const Game *game) {
    const State *state = game_state(game);
    for (StageId stage = 0; stage < MAX_STAGES; stage++) {
        const bool has_ended =
            state->stages[stage].open && state->stages[stage].phase == PHASE_RESULTS;
        if (has_ended && !records->is_saved[stage]) {
            save_match(records, roster, game, stage);
        }
        records->is_saved[stage] = has_ended;
    }
}

void lifetime_stats_query(const MatchRecords *records, const ClientTable *clients,
                          const Client *client, QueryPurpose purpose, PublicKey key) {
    const bool posted =
        store_post_query(records->store, &(StoreQuery){client->peer, (int32_t)purpose, .key = key});
    if (!posted && purpose != PURPOSE_PLAYER_STATS) {
        notify_client(clients, client, "This server keeps no records.");
    }
}

static void send_row(const ClientTable *clients, const Client *client, const char *label,
                     const PlayerResult *row) {
    const LifetimeStats *stats = &row->stats;
    notify_client(clients, client,
                  "%s %s: %" PRId64 " kills, %" PRId64 " deaths, %" PRId64 " captures, %" PRId64
                  " of %" PRId64 " matches won",
                  label, row->name, stats->kills, stats->deaths, stats->captures, stats->wins,
                  stats->matches);
}

void lifetime_stats_send_answer(const ClientTable *clients, const Client *client,
                                const StoreQuery *answer) {
    if (answer->purpose == PURPOSE_LEADERBOARD) {
        page_send_leaderboard(clients, client, answer);
    } else if (answer->count == 0) {
        notify_client(
            clients, client,
            "Nothing is on record yet. Records grow when a match ends or a player leaves.");
    }
    for (int32_t i = 0;
         i < MIN(answer->count, TOP_IN_CHAT) && answer->purpose != PURPOSE_LEADERBOARD; i++) {
        const char place[] = {(char)('1' + i), '.', '\0'};
        send_row(clients, client, answer->purpose == PURPOSE_TOP ? place : "On record for",
                 &answer->rows[i]);
    }
}
