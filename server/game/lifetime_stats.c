// From tallies and matches to the store, and its answers back to players.
#include "server/core.h"

#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"

#include <inttypes.h>
#include <string.h>

enum { TOP_IN_CHAT = 5 };

// What the player has done since the last call.
static PlayerResult withdraw(Server *server, PlayerId id) {
    PlayerSlot *slot = &server->members[id];
    const PlayerStats *now = &server->player_stats[id];
    const PlayerStats *before = &slot->banked;
    const Player *player = &server_state(server)->players[id];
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
    slot->banked = *now;
    return row;
}

void lifetime_stats_discard(Server *server, PlayerId id) {
    PlayerStats *banked = &server->members[id].banked;
    const PlayerStats before = *banked;
    *banked = server->player_stats[id];
    memcpy(banked->steps, before.steps, sizeof before.steps);
}

static void add_to_store(Server *server, PlayerId id) {
    if (server->members[id].client != NULL) {
        const PlayerResult row = withdraw(server, id);
        store_add_lifetime_stats(server->services.store, server_date(server), &row);
    }
}

void lifetime_stats_save_player(Server *server, PlayerId id) {
    if (!server->members[id].in_match) {
        lifetime_stats_discard(server, id);
    }
    add_to_store(server, id);
}

static void log_result(const MatchResult *match, const Stage *stage) {
    if (stage->winning_team != TEAM_NONE) {
        log_info("%s wins: red %d, blue %d", team_name(stage->winning_team), match->red_score,
                 match->blue_score);
    } else if (match->count > 0) {
        log_info("%s wins with %d", match->players[0].name, match->players[0].score);
    }
}

void lifetime_stats_finish_match(Server *server, StageId stage_id) {
    const State *state = server_state(server);
    const Stage *stage = &state->stages[stage_id];
    free(server->last_results[stage_id]);
    MatchResult *match = server->last_results[stage_id] = NEW(MatchResult);
    text_copy(match->map, sizeof match->map, server->world->map->name);
    text_copy(match->mode, sizeof match->mode, stage_mode(stage)->name);
    match->seconds = stage->clock / STEPS_PER_SECOND;
    match->red_score = stage->team_scores[TEAM_RED];
    match->blue_score = stage->team_scores[TEAM_BLUE];
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (player->stage != stage_id) {
            continue;
        }
        if (player->team == TEAM_SPECTATORS) {
            add_to_store(server, id); // what they did before they began to watch
            continue;
        }
        PlayerResult *row = &match->players[match->count++];
        for (; row > match->players && row[-1].score < player->score; row--) {
            row[0] = row[-1];
        }
        *row = withdraw(server, id);
        row->stats.matches = 1;
        row->stats.wins =
            id == stage->winner || teams_are_allied(player->team, stage->winning_team);
    }
    log_result(match, stage);
    store_add_match(server->services.store, server_date(server), match);
}

void lifetime_stats_ask(Server *server, const Client *client, QueryPurpose asked, PublicKey key) {
    const bool kept = store_post_query(server->services.store,
                                       &(StoreQuery){client->peer, (int32_t)asked, .key = key});
    if (!kept && asked != PURPOSE_CAREER) {
        chat_tell(server, client, "This server keeps no records.");
    }
}

static void tell_career(Server *server, const Client *client, const char *label,
                        const PlayerResult *row) {
    const LifetimeStats *career = &row->stats;
    chat_tell(server, client,
              "%s %s: %" PRId64 " kills, %" PRId64 " deaths, %" PRId64 " captures, %" PRId64
              " of %" PRId64 " matches won",
              label, row->name, career->kills, career->deaths, career->captures, career->wins,
              career->matches);
}

void lifetime_stats_deliver(Server *server, const Client *client, const StoreQuery *answer) {
    if (answer->purpose == PURPOSE_LEADERBOARD) {
        page_leaderboard(server, client, answer);
    } else if (answer->count == 0) {
        chat_tell(server, client,
                  "Nothing is on record yet. Records grow when a match ends or a player leaves.");
    }
    for (int32_t i = 0;
         i < MIN(answer->count, TOP_IN_CHAT) && answer->purpose != PURPOSE_LEADERBOARD; i++) {
        const char place[] = {(char)('1' + i), '.', '\0'};
        tell_career(server, client, answer->purpose == PURPOSE_TOP ? place : "On record for",
                    &answer->rows[i]);
    }
}
