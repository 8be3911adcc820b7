// Gets the map that a Welcome names: from the shelf, or else from the server. Maps are read,
// unpacked and saved by a worker, so that no frame waits for them.
#pragma once

#include "client/model/net/connection.h"
#include "shared/base/worker.h"

typedef struct {
    const char *cache; // as for map_cache_find
    Worker *worker;
    WelcomeMessage welcome;
    bool loading; // the worker is looking for a map or unpacking one, perhaps of an earlier Welcome
    bool active;  // downloading, or unpacking the download
    int32_t received;
    LIST(uint8_t) data;
} MapDownload;

// Unless `threaded`, the work is done at once.
void map_download_init(MapDownload *download, const char *cache, bool threaded);

// Waits until a downloaded map is saved.
void map_download_release(MapDownload *download);

// A download that is under way is given up for a new Welcome.
void map_download_begin(MapDownload *download, const WelcomeMessage *welcome);
void map_download_add_chunk(MapDownload *download, Connection *connection,
                            const MapChunkMessage *chunk);

// Returns the map once it is there, and closes the connection if it cannot be had.
Map *map_download_poll(MapDownload *download, Connection *connection);
