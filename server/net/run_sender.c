// Sends runs to a client, one after another and a little each tick.
#include "server/core.h"

#include "shared/base/log.h"

#include <string.h>

enum { CHUNKS_A_TICK = 2, MOST_QUEUED = 32 };

void run_sender_post(Client *client, RunTransferKind kind, Bytes *contents) {
    size_t queued = contents->size;
    for (int32_t i = 0; i < client->parcels.count; i++) {
        queued += client->parcels.items[i].contents.size;
    }
    if (client->parcels.count == MOST_QUEUED || queued > MAX_RUN_TRANSFER) {
        log_warning("a run is not sent to %s: too much is on its way there",
                    address_text(client->address).text);
        return;
    }
    *LIST_ADD(client->parcels) = (RunTransfer){kind, *contents, 0};
    *contents = (Bytes){0};
}

void run_sender_send(Server *server, Client *client) {
    for (int32_t i = 0; i < CHUNKS_A_TICK && client->parcels.count > 0; i++) {
        RunTransfer *parcel = client->parcels.items;
        const int32_t left = (int32_t)parcel->contents.size - parcel->sent;
        const int32_t size = MIN(left, TRANSFER_CHUNK_SIZE);
        Message message = {MESSAGE_RUN_TRANSFER,
                           .run_transfer = {parcel->kind, left - size, .size = size}};
        memcpy(message.run_transfer.data, parcel->contents.data + parcel->sent, (size_t)size);
        client_send(server, client, &message);
        parcel->sent += size;
        if (size == left) {
            free(parcel->contents.data);
            memmove(parcel, parcel + 1, (size_t)--client->parcels.count * sizeof *parcel);
        }
    }
}

void run_sender_release(Client *client) {
    for (int32_t i = 0; i < client->parcels.count; i++) {
        free(client->parcels.items[i].contents.data);
    }
    free(client->parcels.items);
}
