// The connected clients: finding them, sending to them and dropping them.
#pragma once

#include "server/net/server_event.h"

typedef struct {
    LIST(Client *) list;   // in order of connecting
    int32_t next_download; // the index that the map sender served last
    PacketSink sink;
    ServerEventSink events;
} ClientTable;

// Takes the client over.
void client_table_add(ClientTable *clients, Client *client);

// NULL if there is none.
Client *client_table_find(const ClientTable *clients, PeerId peer);

void client_table_send(const ClientTable *clients, const Client *client, const Message *message);

// To every client that has joined.
void client_table_broadcast(const ClientTable *clients, const Message *message);

// Both emit SERVER_EVENT_CLIENT_LEFT and free the client. A drop first tells it why.
void client_table_remove(ClientTable *clients, Client *client, const char *reason);
void client_table_drop(ClientTable *clients, Client *client, DisconnectReason cause,
                       const char *reason);

// Drops those that take too long to join or to load the map.
void client_table_drop_timed_out(ClientTable *clients, Seconds now);
