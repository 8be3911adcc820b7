#include "server/net/run_sender.h"

#include "shared/base/log.h"

#include <string.h>

enum { CHUNKS_PER_TICK = 2, MAX_QUEUED = 32 };

void run_sender_post(Client *client, RunTransferKind kind, Bytes *contents) {
    size_t queued = contents->size;
    for (int32_t i = 0; i < client->run_transfers.count; i++) {
        queued += client->run_transfers.items[i].contents.size;
    }
    if (client->run_transfers.count == MAX_QUEUED || queued > MAX_RUN_TRANSFER) {
        log_warning("a run is not sent to %s: too much is on its way there",
                    address_text(client->address).text);
        return;
    }
    *LIST_ADD(client->run_transfers) = (RunTransfer){kind, *contents, 0};
    *contents = (Bytes){0};
}

static void send_chunks(const ClientTable *clients, Client *client) {
    for (int32_t i = 0; i < CHUNKS_PER_TICK && client->run_transfers.count > 0; i++) {
        RunTransfer *transfer = client->run_transfers.items;
        const int32_t left = (int32_t)transfer->contents.size - transfer->sent;
        const int32_t size = MIN(left, TRANSFER_CHUNK_SIZE);
        Message message = {MESSAGE_RUN_TRANSFER,
                           .run_transfer = {transfer->kind, left - size, .size = size}};
        memcpy(message.run_transfer.data, transfer->contents.data + transfer->sent, (size_t)size);
        client_table_send(clients, client, &message);
        transfer->sent += size;
        if (size == left) {
            free(transfer->contents.data);
            memmove(transfer, transfer + 1,
                    (size_t)--client->run_transfers.count * sizeof *transfer);
        }
    }
}

void run_sender_send(const ClientTable *clients) {
    for (int32_t i = 0; i < clients->list.count; i++) {
        send_chunks(clients, clients->list.items[i]);
    }
}
