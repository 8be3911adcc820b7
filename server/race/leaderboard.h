// Race records: stores verified laps, and sends them out as leaderboards and ghosts.
#pragma once

#include "server/game/query_purpose.h"
#include "server/race/race_service.h"

void leaderboard_add(const RaceService *race, const VerifyJob *job);

// Both are about teams of the size of that player's. `which` may start with "old" or "oldN", for an
// old version of the map. For a ghost, a place or a run's id may follow.
void leaderboard_query(const RaceService *race, PlayerId id, QueryPurpose purpose,
                       const char *which);
void leaderboard_query_ghost(const RaceService *race, PlayerId id, const char *which);

void leaderboard_query_fastest(const RaceService *race, Client *client, int32_t runners);

// The client is NULL if it has left.
void leaderboard_send_answer(const RaceService *race, Client *client, StoreQuery *answer);
