#include "server/net/client_table.h"

#include "shared/base/log.h"

static const Seconds JOIN_TIMEOUT = 10;
static const Seconds LOAD_TIMEOUT = 60; // without progress

void client_table_add(ClientTable *clients, Client *client) {
    *LIST_ADD(clients->list) = client;
}

Client *client_table_find(const ClientTable *clients, PeerId peer) {
    for (int32_t i = 0; i < clients->list.count; i++) {
        if (clients->list.items[i]->peer == peer) {
            return clients->list.items[i];
        }
    }
    return NULL;
}

void client_table_send(const ClientTable *clients, const Client *client, const Message *message) {
    message_send(clients->sink, client->peer, message);
}

void client_table_broadcast(const ClientTable *clients, const Message *message) {
    server_event_emit(clients->events, (ServerEvent){SERVER_EVENT_BROADCAST, .message = message});
    Packet packet;
    message_encode(message, &packet);
    for (int32_t i = 0; i < clients->list.count; i++) {
        if (client_has_joined(clients->list.items[i])) {
            clients->sink.send(clients->sink.context, clients->list.items[i]->peer, &packet);
        }
    }
}

void client_table_remove(ClientTable *clients, Client *client, const char *reason) {
    int32_t kept = 0;
    for (int32_t i = 0; i < clients->list.count; i++) {
        if (clients->list.items[i] != client) {
            clients->list.items[kept++] = clients->list.items[i];
        }
    }
    clients->list.count = kept;
    server_event_emit(clients->events,
                      (ServerEvent){SERVER_EVENT_CLIENT_LEFT, .client = client, .text = reason});
    client_destroy(client);
}

void client_table_drop(ClientTable *clients, Client *client, DisconnectReason cause,
                       const char *reason) {
    if (!client_has_joined(client)) {
        log_info("refused %s: %s", address_text(client->address).text, reason);
    }
    const Message goodbye = goodbye_message(cause, reason);
    client_table_send(clients, client, &goodbye);
    client_table_remove(clients, client, reason);
}

void client_table_drop_timed_out(ClientTable *clients, Seconds now) {
    for (int32_t i = clients->list.count - 1; i >= 0; i--) {
        Client *client = clients->list.items[i];
        const Seconds waited = now - client->since;
        if (client->state == CLIENT_CONNECTED && waited > JOIN_TIMEOUT) {
            client_table_drop(clients, client, DISCONNECT_REFUSED,
                              "your client did not ask to join");
        } else if (client->state == CLIENT_LOADING && waited > LOAD_TIMEOUT) {
            client_table_drop(clients, client, DISCONNECT_LOST, "loading the map took too long");
        }
    }
}
