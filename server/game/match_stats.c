#include "server/game/match_stats.h"

#include "server/net/notify.h"
#include "shared/base/text.h"
#include "shared/units/units.h"

#include <inttypes.h>

// A warm-up has a clock of 0 too, but its numbers stay on the scoreboard until it is over.
static bool is_starting(const Stage *stage) {
    return stage->clock == 0 && stage->phase != PHASE_WAITING && stage->phase != PHASE_WARMUP;
}

void match_stats_update(Roster *roster, const MatchRecords *records, const State *state) {
    FOR_EACH_ID (id, state->player_ids) {
        PlayerSlot *slot = &roster->slots[id];
        const Stage *stage = &state->stages[state->players[id].stage];
        const bool moved = state->players[id].stage != slot->stage;
        if (moved && slot->in_match) {
            lifetime_stats_save_player(records, roster, state, id);
        }
        if (moved || is_starting(stage)) {
            roster_reset_match_stats(roster, state, id);
        }
        slot->best_streak = MAX(slot->best_streak, state->players[id].streak);
        slot->in_match = stage->clock > 0 && stage->phase != PHASE_RESULTS;
    }
}

StatsRow match_stats_row(const Roster *roster, PlayerId id) {
    const PlayerSlot *slot = &roster->slots[id];
    const Client *owner = slot->client;
    const double ping_ms = owner != NULL ? owner->round_trip * 1000 : 0;
    return (StatsRow){
        id, (int32_t)MIN(ping_ms, STATS_LIMIT),
        (int32_t)MIN(roster->stats[id].kills - slot->stats_before.kills, STATS_LIMIT),
        (int32_t)MIN(roster->stats[id].deaths - slot->stats_before.deaths, STATS_LIMIT)};
}

void match_stats_send_scoreboard(const ClientTable *clients, const Client *client,
                                 const Roster *roster, const State *state) {
    const IdList *ids = &state->player_ids;
    for (int32_t first = 0; first < ids->count; first += STATS_ROWS) {
        Message message = {.kind = MESSAGE_STATS,
                           .stats.count = MIN(ids->count - first, STATS_ROWS)};
        for (int32_t i = 0; i < message.stats.count; i++) {
            message.stats.rows[i] = match_stats_row(roster, ids->ids[first + i]);
        }
        client_table_send(clients, client, &message);
    }
}

static int64_t seconds_in(int64_t steps) {
    return steps / STEPS_PER_SECOND;
}

void match_stats_send_details(const ClientTable *clients, const Client *client,
                              const Roster *roster, PlayerId about) {
    const PlayerStats *stats = &roster->stats[about];
    const int64_t tile = (int64_t)TILE_SIZE * UNIT;
    notify_client(clients, client,
                  "%s: %" PRId64 " kills, %" PRId64 " deaths, best streak %" PRId64 ", %" PRId64
                  " captures",
                  roster_name(roster, about), stats->kills, stats->deaths, stats->best_streak,
                  stats->captures);
    char accuracy[CHAT_SIZE] = "";
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_COUNT; weapon++) {
        if (stats->shots[weapon] > 0) {
            text_append(accuracy, sizeof accuracy, "%s%s %" PRId64 "/%" PRId64,
                        accuracy[0] != '\0' ? ", " : "", weapon_name(weapon), stats->hits[weapon],
                        stats->shots[weapon]);
        }
    }
    notify_client(clients, client, "Hits: %s", accuracy[0] != '\0' ? accuracy : "no shots yet");
    notify_client(clients, client,
                  "Moves: %" PRId64 " tiles left, %" PRId64 " right, %" PRId64 " jumps, %" PRId64
                  " hooks, %" PRId64 " emotes",
                  stats->distance_left / tile, stats->distance_right / tile, stats->jumps,
                  stats->hooks, stats->emotes);
    static const char *const CATEGORY_NAMES[TIME_CATEGORY_COUNT] = {
        "on foot", "airborne", "hooked", "dead", "paused", "spectating"};
    char times[CHAT_SIZE] = "";
    for (TimeCategory category = 0; category < TIME_CATEGORY_COUNT; category++) {
        text_append(times, sizeof times, "%" PRId64 " %s, ", seconds_in(stats->steps[category]),
                    CATEGORY_NAMES[category]);
    }
    notify_client(clients, client, "Seconds: %s%" PRId64 " idle", times,
                  seconds_in(stats->idle_steps));
}
