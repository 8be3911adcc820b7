#include "shared/tournament/draw.h"

void draw_shuffle(int32_t *items, int32_t count, Random *random) {
    for (int32_t i = count - 1; i > 0; i--) {
        const int32_t other = random_int(random, 0, i);
        const int32_t item = items[i];
        items[i] = items[other];
        items[other] = item;
    }
}

void draw_teams(int32_t *teams, int32_t players, int32_t team_size, Random *random) {
    for (int32_t i = 0; i < players; i++) {
        teams[i] = i % draw_team_count(players, team_size);
    }
    draw_shuffle(teams, players, random);
}
