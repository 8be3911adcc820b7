// Tonight's standings: each person's wins and points, over all maps and modes. A person is a key
// and a seat, so a row outlasts a lost connection and a new name.
#pragma once

#include "server/game/podium.h"
#include "server/game/roster.h"

enum { STANDINGS_EXPIRY_SECONDS = 3600 };

typedef struct {
    PublicKey key;
    int32_t seat;
    StandingsRow row;
} StandingsEntry;

// A zeroed one is empty.
typedef struct {
    int32_t count;
    StandingsEntry entries[MAX_PLAYERS]; // best first; when it is full, the last gives way
    uint32_t revision;
    Seconds occupied_at; // when people were last connected
    Seconds checked_at;  // likewise, for who is connected under which name
} Standings;

void standings_add_match(Standings *standings, const Placings *placings, const Roster *roster,
                         const State *state);
void standings_clear(Standings *standings);

// Call once a tick. Sends them to those who lack the latest, and clears them once the server has
// had no people for STANDINGS_EXPIRY_SECONDS.
void standings_update(Standings *standings, const ClientTable *clients, const Roster *roster,
                      Seconds now);
