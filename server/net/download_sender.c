#include "server/net/download_sender.h"

#include <string.h>

// Unacknowledged bytes for each client: a tick's worth of the rate, within these.
enum { MIN_WINDOW = 32 * TRANSFER_CHUNK_SIZE, MAX_WINDOW = 192 * TRANSFER_CHUNK_SIZE };

static int32_t order_of(int32_t package) {
    return package == DOWNLOAD_MAP ? MAX_MODS : package;
}

// Packages go in order, so a client can have each only once for each Welcome.
void download_sender_receive(const Downloads *downloads, Client *client,
                             const DownloadRequestMessage *request, Seconds now) {
    Download *download = &client->download;
    if (client->state != CLIENT_LOADING || request->first_tick != downloads->first_tick ||
        request->package >= downloads->ruleset->mod_count ||
        order_of(request->package) < order_of(download->package)) {
        return;
    }
    if (request->package != download->package) {
        *download = (Download){.package = request->package};
        client->since = now;
    }
    download->wanted = true;
    if (request->received > download->received && request->received <= download->sent) {
        download->received = request->received;
        client->since = now;
    }
}

// Returns how many bytes it sent.
static int32_t send_chunk(const Downloads *downloads, const ClientTable *clients, Client *client,
                          int32_t window) {
    Download *download = &client->download;
    if (client->state != CLIENT_LOADING || !download->wanted) {
        return 0;
    }
    const Package *package = download->package == DOWNLOAD_MAP
                                 ? downloads->map
                                 : &downloads->ruleset->mods[download->package].mod->package;
    const int32_t left = (int32_t)package->data.size - download->sent;
    if (left == 0 || download->sent - download->received >= window) {
        return 0;
    }
    Message message = {
        MESSAGE_DOWNLOAD_CHUNK,
        .download_chunk = {downloads->first_tick, .size = MIN(left, TRANSFER_CHUNK_SIZE)}};
    memcpy(message.download_chunk.data, package->data.data + download->sent,
           (size_t)message.download_chunk.size);
    client_table_send(clients, client, &message);
    download->sent += message.download_chunk.size;
    return message.download_chunk.size;
}

// Round-robin, a chunk at a time, until the tick's budget is spent or nobody can take one.
void download_sender_send(const Downloads *downloads, ClientTable *clients, int32_t kb_per_second) {
    int32_t budget = kb_per_second * 1000 / TICKS_PER_SECOND;
    const int32_t window = CLAMP(budget - budget % TRANSFER_CHUNK_SIZE, MIN_WINDOW, MAX_WINDOW);
    for (int32_t idle = 0; budget > 0 && idle < clients->list.count;) {
        clients->next_download = (clients->next_download + 1) % clients->list.count;
        const int32_t sent =
            send_chunk(downloads, clients, clients->list.items[clients->next_download], window);
        budget -= sent;
        idle = sent > 0 ? 0 : idle + 1;
    }
}
