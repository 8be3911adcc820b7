#include "server/net/map_sender.h"

#include <string.h>

enum { WINDOW = 32 * TRANSFER_CHUNK_SIZE }; // unacknowledged bytes for each client

void map_sender_receive(Client *client, const DownloadRequestMessage *request, Tick first_tick,
                        Seconds now) {
    Download *download = &client->download;
    if (client->state != CLIENT_LOADING || request->first_tick != first_tick) {
        return;
    }
    download->wanted = true;
    if (request->received > download->received && request->received <= download->sent) {
        download->received = request->received;
        client->since = now;
    }
}

// Returns how many bytes it sent.
static int32_t send_chunk(const ClientTable *clients, Client *client, const Package *package,
                          Tick first_tick) {
    Download *download = &client->download;
    const int32_t left = (int32_t)package->data.size - download->sent;
    if (client->state != CLIENT_LOADING || !download->wanted || left == 0 ||
        download->sent - download->received >= WINDOW) {
        return 0;
    }
    Message message = {MESSAGE_DOWNLOAD_CHUNK,
                       .download_chunk = {first_tick, .size = MIN(left, TRANSFER_CHUNK_SIZE)}};
    memcpy(message.download_chunk.data, package->data.data + download->sent,
           (size_t)message.download_chunk.size);
    client_table_send(clients, client, &message);
    download->sent += message.download_chunk.size;
    return message.download_chunk.size;
}

// Round-robin, a chunk at a time, until the tick's budget is spent or nobody can take one.
void map_sender_send(ClientTable *clients, const Package *package, Tick first_tick,
                     int32_t kb_per_second) {
    int32_t budget = kb_per_second * 1000 / TICKS_PER_SECOND;
    for (int32_t idle = 0; budget > 0 && idle < clients->list.count;) {
        clients->next_download = (clients->next_download + 1) % clients->list.count;
        const int32_t sent =
            send_chunk(clients, clients->list.items[clients->next_download], package, first_tick);
        budget -= sent;
        idle = sent > 0 ? 0 : idle + 1;
    }
}
