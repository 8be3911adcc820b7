// Sends the map to clients that lack it, slowly enough that those who play feel nothing.
#include "server/core.h"

#include <string.h>

enum { WINDOW = 32 * TRANSFER_CHUNK_SIZE }; // bytes on their way to one client

void map_sender_receive(Server *server, Client *client, const MapRequestMessage *fetch) {
    Download *download = &client->download;
    if (client->state != CLIENT_LOADING || fetch->first_tick != server->first_tick) {
        return;
    }
    download->wanted = true;
    if (fetch->received > download->received && fetch->received <= download->sent) {
        download->received = fetch->received;
        client->since = server->now;
    }
}

// Returns how many bytes it sent.
static int32_t send_chunk(Server *server, Client *client) {
    Download *download = &client->download;
    const int32_t left = (int32_t)server->package.data.size - download->sent;
    if (client->state != CLIENT_LOADING || !download->wanted || left == 0 ||
        download->sent - download->received >= WINDOW) {
        return 0;
    }
    Message message = {MESSAGE_MAP_CHUNK,
                       .map_chunk = {server->first_tick, .size = MIN(left, TRANSFER_CHUNK_SIZE)}};
    memcpy(message.map_chunk.data, server->package.data.data + download->sent,
           (size_t)message.map_chunk.size);
    client_send(server, client, &message);
    download->sent += message.map_chunk.size;
    return message.map_chunk.size;
}

// A chunk to each in turn, until the tick's share is spent or nobody can take one.
void map_sender_send(Server *server) {
    int32_t budget = server->config.download_rate * 1000 / TICKS_PER_SECOND;
    for (int32_t idle = 0; budget > 0 && idle < server->clients.count;) {
        server->next_download = (server->next_download + 1) % server->clients.count;
        const int32_t sent = send_chunk(server, server->clients.items[server->next_download]);
        budget -= sent;
        idle = sent > 0 ? 0 : idle + 1;
    }
}
