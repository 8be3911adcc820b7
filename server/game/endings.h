// What happens on a stage while its results are up: the replay, the podium, the vote on the next
// match, and the standings. A tournament replaces the vote through results.h.
#pragma once

#include "server/game/map_choices.h"
#include "server/game/replication.h"
#include "server/game/standings.h"

typedef struct Ending Ending;

typedef struct {
    Ending *of_stage[MAX_STAGES]; // NULL unless its results are up
    uint32_t serial;              // of the newest
    MapChoices map_choices;
    Standings standings;

    const ClientTable *clients;
    const Roster *roster;
    Game *game;
    const Replication *replication;
    const ServerConfig *config;
    const ServerClock *clock;
    ServerEventSink events;
} Endings;

void endings_release(Endings *endings);

// Call once a tick, after the snapshots.
void endings_update(Endings *endings);

// `choice` is CHOICE_REMATCH, a map's number or CHOICE_ABSTAIN. The error is for the player.
bool endings_vote(Endings *endings, PlayerId id, int32_t choice, Error *error);

// The number of the map with that name in the player's vote, or CHOICE_NONE.
int32_t endings_find_map(const Endings *endings, PlayerId id, const char *name);
