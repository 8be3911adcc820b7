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

// A team is named after its best player, since players choose the colours that they see teams in.
static void append_team_scores(char summary[CHAT_SIZE], const MatchResult *match) {
    const PlayerResult *best = &match->players[0];
    if (match->count == 0 || (best->team != TEAM_RED && best->team != TEAM_BLUE)) {
        return;
    }
    const bool is_red = best->team == TEAM_RED;
    const int32_t points = is_red ? match->red_score : match->blue_score;
    const int32_t other_points = is_red ? match->blue_score : match->red_score;
    if (match->counts_captures) {
        text_append(summary, CHAT_SIZE, ": %s's team %d captures, the other %d (%d and %d points)",
                    best->name, match->captures[best->team],
                    match->captures[is_red ? TEAM_BLUE : TEAM_RED], points, other_points);
    } else {
        text_append(summary, CHAT_SIZE, ": %s's team %d, the other %d", best->name, points,
                    other_points);
    }
}

void page_send_match(const ClientTable *clients, const Client *client, const MatchResult *match) {
    const PageBuilder page = page_begin(clients, client, PAGE_NAME_MATCH, "Last match");
    if (match == NULL) {
        page_add_text(page, "No match has ended on this stage yet.");
    } else {
        char summary[CHAT_SIZE];
        snprintf(summary, sizeof summary, "%s on %s, in %d:%02d", match->mode_title, match->map,
                 match->seconds / 60, match->seconds % 60);
        append_team_scores(summary, match);
        page_add_text(page, summary);
        add_player_columns(page, "Score");
        for (int32_t i = 0; i < MIN(match->count, MAX_ROWS); i++) {
            add_player_row(page, &match->players[i], match->players[i].score);
        }
    }
    page_end(page);
}
