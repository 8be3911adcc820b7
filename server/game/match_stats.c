// Players' counters, for those who ask.
#include "server/core.h"

#include "shared/base/text.h"
#include "shared/units/units.h"

#include <inttypes.h>

void statistics_reset(Server *server, PlayerId id) {
    PlayerSlot *slot = &server->members[id];
    const PlayerStats *stats = &server->player_stats[id];
    slot->stage = server_state(server)->players[id].stage;
    slot->in_match = false;
    slot->kills_before = stats->kills;
    slot->deaths_before = stats->deaths;
    lifetime_stats_discard(server, id);
}

// A warm-up has a clock of 0 too, but its figures stay on the scoreboard until it is over.
static bool is_starting(const Stage *stage) {
    return stage->clock == 0 && stage->phase != PHASE_WAITING && stage->phase != PHASE_WARMUP;
}

void statistics_follow_matches(Server *server) {
    const State *state = server_state(server);
    FOR_EACH_ID (id, state->player_ids) {
        PlayerSlot *slot = &server->members[id];
        const Stage *stage = &state->stages[state->players[id].stage];
        const bool moved = state->players[id].stage != slot->stage;
        if (moved && slot->in_match) {
            lifetime_stats_save_player(server, id);
        }
        if (moved || is_starting(stage)) {
            statistics_reset(server, id);
        }
        slot->in_match = stage->clock > 0 && stage->phase != PHASE_RESULTS;
    }
    const Stage *main_stage = &state->stages[MAIN_STAGE];
    if (main_stage->phase == PHASE_COUNTDOWN && is_starting(main_stage)) {
        admission_forget_scores(server);
    }
}

StatsRow statistics_row(const Server *server, PlayerId id) {
    const PlayerSlot *slot = &server->members[id];
    const Client *owner = slot->client;
    const double ping_ms = owner != NULL ? owner->round_trip * 1000 : 0;
    return (StatsRow){
        id, (int32_t)MIN(ping_ms, STATS_LIMIT),
        (int32_t)MIN(server->player_stats[id].kills - slot->kills_before, STATS_LIMIT),
        (int32_t)MIN(server->player_stats[id].deaths - slot->deaths_before, STATS_LIMIT)};
}

void statistics_send_scoreboard(Server *server, Client *client) {
    if (!rate_limiter_allow(&client->scoreboards, server->now, 0.5, 4)) {
        return;
    }
    const IdList *ids = &server_state(server)->player_ids;
    for (int32_t first = 0; first < ids->count; first += STATS_ROWS) {
        Message message = {.kind = MESSAGE_STATS,
                           .stats.count = MIN(ids->count - first, STATS_ROWS)};
        for (int32_t i = 0; i < message.stats.count; i++) {
            message.stats.rows[i] = statistics_row(server, ids->ids[first + i]);
        }
        client_send(server, client, &message);
    }
}

static int64_t seconds_in(int64_t steps) {
    return steps / STEPS_PER_SECOND;
}

void statistics_tell(Server *server, const Client *client, PlayerId about) {
    const PlayerStats *stats = &server->player_stats[about];
    const int64_t tile = (int64_t)TILE_SIZE * UNIT;
    chat_tell(server, client,
              "%s: %" PRId64 " kills, %" PRId64 " deaths, best streak %" PRId64 ", %" PRId64
              " captures",
              server->members[about].profile.name, stats->kills, stats->deaths, stats->best_streak,
              stats->captures);
    char accuracy[CHAT_SIZE] = "";
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_COUNT; weapon++) {
        if (stats->shots[weapon] > 0) {
            text_append(accuracy, sizeof accuracy, "%s%s %" PRId64 "/%" PRId64,
                        accuracy[0] != '\0' ? ", " : "", weapon_name(weapon), stats->hits[weapon],
                        stats->shots[weapon]);
        }
    }
    chat_tell(server, client, "Hits: %s", accuracy[0] != '\0' ? accuracy : "no shots yet");
    chat_tell(server, client,
              "Moves: %" PRId64 " tiles left, %" PRId64 " right, %" PRId64 " jumps, %" PRId64
              " hooks, %" PRId64 " emotes",
              stats->distance_left / tile, stats->distance_right / tile, stats->jumps, stats->hooks,
              stats->emotes);
    static const char *const SPENT[TIME_CATEGORY_COUNT] = {"on foot", "airborne", "hooked",
                                                           "dead",    "paused",   "spectating"};
    char times[CHAT_SIZE] = "";
    for (TimeCategory category = 0; category < TIME_CATEGORY_COUNT; category++) {
        text_append(times, sizeof times, "%" PRId64 " %s, ", seconds_in(stats->steps[category]),
                    SPENT[category]);
    }
    chat_tell(server, client, "Seconds: %s%" PRId64 " idle", times, seconds_in(stats->idle_steps));
}
