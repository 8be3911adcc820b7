// A game server's connection to one relay. It opens the tunnel for the port that it is given and,
// with a community's relay, punches holes for players. What happens goes to the log.
#pragma once

#include "shared/net/transport/net_thread.h"

typedef struct RelayClient RelayClient;

typedef struct {
    const char *address;     // copied. A community's must have its port
    const char *password;    // likewise. NULL for a community's relay
    PublicKey community_key; // what that one must have
    Identity identity;       // the server's
    NetThread *server;       // borrowed
} RelayClientSetup;

RelayClient *relay_client_create(const RelayClientSetup *setup);

// Takes NULL. It leaves the tunnel open, and so can outlive the server's NetThread.
void relay_client_destroy(RelayClient *client);
void relay_client_close_tunnel(RelayClient *client);

// Call it often, on the thread that uses the server's NetThread. It never waits.
void relay_client_update(RelayClient *client, Seconds now);

// Whether the relay has accepted the server, on the present connection.
bool relay_client_is_registered(const RelayClient *client);

bool relay_client_has_tunnel(const RelayClient *client);
