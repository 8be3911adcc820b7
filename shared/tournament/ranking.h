// The order of a tournament's entrants.
#pragma once

#include "shared/tournament/bracket.h"

enum { TOURNAMENT_PLACES = 3 };

enum { PODIUM_SECONDS = 12 }; // for which players are shown it

typedef struct {
    int32_t entrant;
    bool withdrawn;
    int32_t wins, losses;
    int32_t head_to_head; // wins against those with as many wins
    int32_t game_difference, score_difference;
} TableRow;

// A round robin's table, best first: by wins, head-to-head wins, game difference, score difference
// and seed. Those who have withdrawn come last. A match that is decided without play counts as the
// games that its winner needed, and adds no score.
void ranking_table(const Bracket *bracket, TableRow rows[MAX_ENTRANTS]);

// The entrant in that place of the podium, from 0. NO_ENTRANT until the tournament is finished.
int32_t ranking_podium(const Bracket *bracket, int32_t place);
