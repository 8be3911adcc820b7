// One game of a tournament's match, on its stage: who is there, the scores and the winner.
#pragma once

#include "server/tournament/tournament_state.h"

typedef struct {
    Tournament *tournament;
    LiveMatch *live;
    MatchControl *control;
} StageGame;

// Of one side's members.
typedef struct {
    int32_t ready, loading;
    int32_t missing; // gone, benched, or spectating by their own doing
} Attendance;

Attendance stage_game_attendance(const StageGame *game, int32_t side);

// Takes a stage and starts the countdown. A game that was interrupted keeps its scores and clock,
// except under a mod, whose own state cannot be put back.
void stage_game_start(const StageGame *game);

// Marks the members who have become spectators as missing.
void stage_game_notice_spectators(const StageGame *game);

// Brings in members who have come back, and moves back any who were moved away.
void stage_game_place_members(const StageGame *game);

void stage_game_read_scores(const StageGame *game);
bool stage_game_is_over(const StageGame *game);

// Once it is over and its scores are read. NO_SIDE for a draw, which only a mod can bring about.
int32_t stage_game_winner(const StageGame *game);
