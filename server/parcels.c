// Sends runs to a client, one after another and a little each tick.
#include "server/core.h"

#include "base/log.h"

#include <string.h>

enum { CHUNKS_A_TICK = 2, MOST_QUEUED = 32 };

void parcels_post(Client *client, ParcelKind kind, Bytes *contents) {
    size_t queued = contents->size;
    for (int32_t i = 0; i < client->parcels.count; i++) {
        queued += client->parcels.items[i].contents.size;
    }
    if (client->parcels.count == MOST_QUEUED || queued > MAX_PARCEL) {
        log_warning("a run is not sent to %s: too much is on its way there",
                    address_text(client->address).text);
        return;
    }
    *LIST_ADD(client->parcels) = (Parcel){kind, *contents, 0};
    *contents = (Bytes){0};
}

void parcels_send(Server *server, Client *client) {
    for (int32_t i = 0; i < CHUNKS_A_TICK && client->parcels.count > 0; i++) {
        Parcel *parcel = client->parcels.items;
        const int32_t left = (int32_t)parcel->contents.size - parcel->sent;
        const int32_t size = MIN(left, MAP_CHUNK);
        Message message = {MESSAGE_PARCEL, .parcel = {parcel->kind, left - size, .size = size}};
        memcpy(message.parcel.data, parcel->contents.data + parcel->sent, (size_t)size);
        client_send(server, client, &message);
        parcel->sent += size;
        if (size == left) {
            free(parcel->contents.data);
            memmove(parcel, parcel + 1, (size_t)--client->parcels.count * sizeof *parcel);
        }
    }
}

void parcels_release(Client *client) {
    for (int32_t i = 0; i < client->parcels.count; i++) {
        free(client->parcels.items[i].contents.data);
    }
    free(client->parcels.items);
}
