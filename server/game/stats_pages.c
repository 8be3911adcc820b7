#include "server/game/stats_pages.h"

#include "server/net/page_builder.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"

#include <stdio.h>

enum { MAX_ROWS = 64 };

// The page chooses what the first number is.
static void add_player_columns(PageBuilder page, const char *first) {
    page_add_columns(
        page, (const char *const[]){"Player", first, "Kills", "Deaths", "Captures", "Accuracy"});
}

static void add_player_row(PageBuilder page, const PlayerResult *player, int64_t first) {
    const LifetimeStats *stats = &player->stats;
    const int64_t numbers[] = {first, stats->kills, stats->deaths, stats->captures};
    char texts[COUNT_OF(numbers)][CELL_SIZE];
    for (int32_t i = 0; i < COUNT_OF(numbers); i++) {
        snprintf(texts[i], CELL_SIZE, "%lld", (long long)numbers[i]);
    }
    char accuracy[CELL_SIZE];
    snprintf(accuracy, sizeof accuracy, "%.0f%%",
             100 * (double)stats->hits / (double)MAX(stats->shots, 1));
    page_add_row(
        page, (const char *const[]){player->name, texts[0], texts[1], texts[2], texts[3], accuracy},
        NULL);
}

void page_send_leaderboard(const ClientTable *clients, const Client *client,
                           const StoreQuery *leaders) {
    const PageBuilder page = page_begin(clients, client, PAGE_NAME_LEADERBOARD, "Leaderboard");
    if (leaders->count == 0) {
        page_add_text(page, "Nobody is on record yet.");
    } else {
        add_player_columns(page, "Wins");
    }
    for (int32_t i = 0; i < leaders->count; i++) {
        add_player_row(page, &leaders->rows[i], leaders->rows[i].stats.wins);
    }
    page_end(page);
}

void page_send_match(const ClientTable *clients, const Client *client, const MatchResult *match) {
    const PageBuilder page = page_begin(clients, client, PAGE_NAME_MATCH, "Last match");
    if (match == NULL) {
        page_add_text(page, "No match has ended on this stage yet.");
    } else {
        char summary[CHAT_SIZE];
        snprintf(summary, sizeof summary, "%s on %s, in %d:%02d", match->mode_title, match->map,
                 match->seconds / 60, match->seconds % 60);
        if (match->counts_captures) {
            text_append(summary, sizeof summary, ": red %d, blue %d captures (%d and %d points)",
                        match->captures[TEAM_RED], match->captures[TEAM_BLUE], match->red_score,
                        match->blue_score);
        } else if (match->count > 0 && match->players[0].team != TEAM_NONE) {
            text_append(summary, sizeof summary, ": red %d, blue %d", match->red_score,
                        match->blue_score);
        }
        page_add_text(page, summary);
        add_player_columns(page, "Score");
        for (int32_t i = 0; i < MIN(match->count, MAX_ROWS); i++) {
            add_player_row(page, &match->players[i], match->players[i].score);
        }
    }
    page_end(page);
}
