#include "server/net/client.h"

Client *client_create(PeerId peer, const ConnectedMessage *connected, const ServerClock *clock) {
    Client *client = NEW(Client);
    client->peer = peer;
    client->address = connected->address;
    client->key = connected->key;
    client->binding = connected->binding;
    secure_random_bytes(client->token.bytes, sizeof client->token.bytes);
    client->connected_on = server_clock_date(clock);
    client->since = clock->now;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        client->seats[seat].player = NOBODY;
    }
    return client;
}

void client_destroy(Client *client) {
    snapshot_writer_destroy(client->snapshot_writer);
    for (int32_t i = 0; i < client->run_transfers.count; i++) {
        free(client->run_transfers.items[i].contents.data);
    }
    free(client->run_transfers.items);
    free(client);
}

bool client_allow_request(Client *client, Seconds now) {
    return rate_limiter_allow(&client->requests, now, 0.5, 20);
}
