#include "shared/tournament/ranking.h"

#include <stdlib.h>

static int compare_rows(const void *first, const void *second) {
    const TableRow *a = first;
    const TableRow *b = second;
    const int32_t criteria[] = {
        a->withdrawn - b->withdrawn,
        b->wins - a->wins,
        b->head_to_head - a->head_to_head,
        b->game_difference - a->game_difference,
        b->score_difference - a->score_difference,
    };
    for (int32_t i = 0; i < COUNT_OF(criteria); i++) {
        if (criteria[i] != 0) {
            return criteria[i];
        }
    }
    return a->entrant - b->entrant;
}

static bool is_counted(const BracketMatch *match) {
    return match->outcome != OUTCOME_OPEN && match_has_both_sides(match);
}

static void count_match(const Bracket *bracket, const BracketMatch *match, TableRow *rows) {
    const int32_t games = bracket_games_to_win(bracket) - match_games_won(match, 1 - match->winner);
    int32_t score = 0;
    for (const GameResult *game = match->games; game < match->games + match->game_count; game++) {
        score += game->scores[match->winner] - game->scores[1 - match->winner];
    }
    TableRow *winner = &rows[match_winner(match)];
    TableRow *loser = &rows[match_loser(match)];
    winner->wins++;
    winner->game_difference += games;
    winner->score_difference += score;
    loser->losses++;
    loser->game_difference -= games;
    loser->score_difference -= score;
}

void ranking_table(const Bracket *bracket, TableRow rows[MAX_ENTRANTS]) {
    for (int32_t entrant = 0; entrant < MAX_ENTRANTS; entrant++) {
        rows[entrant] = (TableRow){entrant, .withdrawn = bracket->withdrawn[entrant]};
    }
    const BracketMatch *end = bracket->matches + bracket->match_count;
    for (const BracketMatch *match = bracket->matches; match < end; match++) {
        if (is_counted(match)) {
            count_match(bracket, match, rows);
        }
    }
    for (const BracketMatch *match = bracket->matches; match < end; match++) {
        if (is_counted(match) && rows[match->sides[0]].wins == rows[match->sides[1]].wins) {
            rows[match_winner(match)].head_to_head++;
        }
    }
    qsort(rows, (size_t)bracket->entrant_count, sizeof *rows, compare_rows);
}

int32_t ranking_podium(const Bracket *bracket, int32_t place) {
    if (bracket->match_count == 0 || !bracket_is_finished(bracket)) {
        return NO_ENTRANT;
    }
    if (bracket->format == FORMAT_ROUND_ROBIN) {
        TableRow rows[MAX_ENTRANTS];
        ranking_table(bracket, rows);
        return rows[place].entrant;
    }
    const BracketMatch *final = &bracket->matches[bracket->match_count - 1];
    return place == 0   ? match_winner(final)
           : place == 1 ? match_loser(final)
                        : match_winner(final - 1);
}
