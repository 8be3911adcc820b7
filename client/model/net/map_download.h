// Gets the map that a Welcome names, from the map cache or else from the server. A worker reads,
// unpacks and saves maps, so no frame waits for that.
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

// A new Welcome cancels any download in progress.
void map_download_begin(MapDownload *download, const WelcomeMessage *welcome);
void map_download_add_chunk(MapDownload *download, Connection *connection,
                            const MapChunkMessage *chunk);

// Returns the map once it has loaded. If it cannot be loaded, the connection is closed.
Map *map_download_poll(MapDownload *download, Connection *connection);
