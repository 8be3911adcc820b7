// Gets the map that a Welcome names: from the shelf, or else from the server.
#pragma once

#include "session/connection.h"

typedef struct {
    const char *cache; // as for map_shelf_find
    WelcomeMessage welcome;
    bool active;
    LIST(uint8_t) data;
} Fetcher;

// Both return the map once it is there, and close the connection if it cannot be had.
// A download that is under way is given up for a new Welcome.
Map *fetcher_begin(Fetcher *fetcher, Connection *connection, const WelcomeMessage *welcome);
Map *fetcher_take(Fetcher *fetcher, Connection *connection, const ChunkMessage *chunk);

void fetcher_release(Fetcher *fetcher);
