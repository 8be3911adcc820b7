// Drawing seeds and teams by lot.
#pragma once

#include "shared/base/hash.h"

void draw_shuffle(int32_t *items, int32_t count, Random *random);

// The fewest teams of at most that size.
static inline int32_t draw_team_count(int32_t players, int32_t team_size) {
    return (players + team_size - 1) / team_size;
}

// Gives each player a team, from 0. The teams' sizes differ by one at most.
void draw_teams(int32_t *teams, int32_t players, int32_t team_size, Random *random);
