// The players of a stage, in order of score, or in a race of their best laps.
#pragma once

#include "client/view/world/seat_context.h"

// Those of one team, the best first; equals go by their ids. Without teams, ask for TEAM_NONE.
IdList ranking_of(const SeatContext *seat_context, Team team);

// Where the player comes in the list, from 0; or -1.
int32_t ranking_find(const IdList *ranking, PlayerId id);

// A dash for none.
LapText best_lap_text(const Player *player);

// Such as "red 3, blue 1; Ada 2, Bo 1, Cy 1", cut to fit.
void ranking_describe(const SeatContext *seat_context, char *out, size_t size);
