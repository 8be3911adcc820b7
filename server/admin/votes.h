// Calling and counting votes. Each key counts once, however many tees or connections it has.
#pragma once

#include "server/admin/live_config.h"
#include "server/game/roster.h"

typedef struct Vote Vote;

typedef struct {
    LIST(Vote *) open;
    PublicKey pause_caller; // may call one vote to resume without waiting

    const ClientTable *clients;
    const Roster *roster;
    const Game *game;
    Permissions *permissions;
    const LiveConfig *live_config;
    const ServerClock *clock;
    ServerEventSink events;
} Votes;

void votes_release(Votes *votes);

// False if it has to wait for the map loader.
bool votes_call(Votes *votes, PlayerId caller, VoteKind kind, const char *argument);
void votes_answer(Votes *votes, PlayerId voter, bool yes);

// Call once a tick. Ends the votes that are decided, and sends clients the counts.
void votes_update(Votes *votes);
