// Gets the map that a Welcome names: from the shelf, or else from the server. Maps are read,
// unpacked and saved by a worker, so that no frame waits for them.
#pragma once

#include "base/worker.h"
#include "session/connection.h"

typedef struct {
    const char *cache; // as for map_shelf_find
    Worker *worker;
    WelcomeMessage welcome;
    bool loading; // the worker is looking for a map or unpacking one, perhaps of an earlier Welcome
    bool active;  // downloading, or unpacking the download
    int32_t received;
    LIST(uint8_t) data;
} Fetcher;

// Unless `threaded`, the work is done at once.
void fetcher_init(Fetcher *fetcher, const char *cache, bool threaded);

// Waits until a downloaded map is saved.
void fetcher_release(Fetcher *fetcher);

// A download that is under way is given up for a new Welcome.
void fetcher_begin(Fetcher *fetcher, const WelcomeMessage *welcome);
void fetcher_take(Fetcher *fetcher, Connection *connection, const ChunkMessage *chunk);

// Returns the map once it is there, and closes the connection if it cannot be had.
Map *fetcher_poll(Fetcher *fetcher, Connection *connection);
