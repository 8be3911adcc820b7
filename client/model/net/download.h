// Gets the mods and then the map that a Welcome names, each from the cache or else from the server.
// A worker reads, unpacks and saves them, so no frame waits for that.
#pragma once

#include "client/model/net/connection.h"
#include "shared/base/worker.h"
#include "shared/mod/mod.h"

typedef struct {
    const char *cache; // as for map_cache_find
    Worker *worker;
    WelcomeMessage welcome;
    ModOffer offers[MAX_MODS];      // of that Welcome
    ModOffer next_offers[MAX_MODS]; // of the one to come
    int32_t mod_count;              // that have loaded
    ActiveMod mods[MAX_MODS];
    bool loading; // the worker is looking for a package or unpacking one, perhaps of an earlier
                  // Welcome
    bool active;  // downloading, or unpacking the download
    int32_t received;
    LIST(uint8_t) data;
} ClientDownload;

// Unless `threaded`, the work is done at once.
void download_init(ClientDownload *download, const char *cache, bool threaded);

// Waits until what was downloaded is saved.
void download_release(ClientDownload *download);

void download_add_offer(ClientDownload *download, const ModOffer *offer);

// A new Welcome cancels any download in progress.
void download_begin(ClientDownload *download, const WelcomeMessage *welcome);
void download_add_chunk(ClientDownload *download, Connection *connection,
                        const DownloadChunkMessage *chunk);

// Returns the map once it has loaded, and `mods` is complete then. If one of them cannot be loaded,
// the connection is closed.
Map *download_poll(ClientDownload *download, Connection *connection);

// The mod that is being fetched; NULL once it is the map's turn.
const ModOffer *download_current_mod(const ClientDownload *download);

// In bytes, of what is being fetched.
int32_t download_size(const ClientDownload *download);
