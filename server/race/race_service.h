// The server's side of racing, as attempts.h and leaderboard.h share it.
#pragma once

#include "server/game/roster.h"
#include "server/race/run_verifier.h"

typedef struct {
    RunVerifier *verifier;

    const ClientTable *clients;
    const Roster *roster;
    Game *game;
    const Permissions *permissions;
    Store *store;
    const ServerConfig *config;
    const ServerClock *clock;
} RaceService;
