// Sorts the players of a stage by score, or in a race by best lap.
#pragma once

#include "client/view/world/seat_context.h"

// One team's players, best first, with ties in order of id. Without teams, pass TEAM_NONE.
IdList ranking_of(const SeatContext *seat_context, Team team);

// The player's index in the list, or -1.
int32_t ranking_find(const IdList *ranking, PlayerId id);

// A dash for none.
LapText best_lap_text(const Player *player);

// Such as "red 3, blue 1; Ada 2, Bo 1, Cy 1", cut to fit.
void ranking_describe(const SeatContext *seat_context, char *out, size_t size);
