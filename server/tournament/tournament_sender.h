// Keeps every client's copy of the TournamentView the same as the server's.
#pragma once

#include "server/tournament/tournament_state.h"

// Call once a tick. A new client is sent all of it, and the others the parts that have changed.
void tournament_send(Tournament *tournament);
