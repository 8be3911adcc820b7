// What the server keeps about a tournament. Only this folder changes it.
#pragma once

#include "server/game/roster.h"
#include "server/tournament/tournament_file.h"

// A running game's figures, kept for when it goes on after a player has dropped.
typedef struct {
    int32_t clock; // 0 for a game that has yet to begin
    int32_t side_scores[2], captures[2];
    int32_t member_scores[2][MAX_TEAM_SIZE];
} GameProgress;

// The server's part of a LiveMatch. Times are in ticks.
typedef struct {
    int32_t sides[2]; // as called; the match is cancelled if a correction changes them
    int32_t timer;    // until the break before a game, or its results, end
    int32_t wait_left[2];
    int32_t draws;
    Tick map_first_tick; // of the map that `progress` and the stage belong to
    GameProgress progress;
    bool placed[2][MAX_TEAM_SIZE]; // the member has been put into the present game
} MatchControl;

typedef struct {
    const ClientTable *clients;
    Roster *roster;
    Game *game;
    const ServerConfig *config;
    const ServerClock *clock;
    ServerEventSink events;
} TournamentContext;

typedef struct {
    TournamentView view;
    TournamentRecord record;
    MatchControl controls[MAX_LIVE_MATCHES]; // as view.live
    bool no_show[MAX_ENTRANTS];              // has forfeited a match, and not been back since
    bool needs_saving;
    int64_t held_since; // the date
    TournamentFile *file;
    TournamentView *sent; // what clients have been told
    TournamentContext context;
} Tournament;
