// Finds a player's way to a server that a community lists. It asks the community from the game's
// own socket, which shows it the player's public address. Then it tries the server directly while
// the server punches a hole from its side, and if that fails, the community's relay.
#pragma once

#include "shared/net/transport/endpoint.h"

typedef struct Rendezvous Rendezvous;

// Borrows a client's endpoint. The community and the server must have these keys.
Rendezvous *rendezvous_create(Endpoint *endpoint, Address community, PublicKey community_key,
                              PublicKey server_key, Seconds now);
void rendezvous_destroy(Rendezvous *rendezvous); // takes NULL

// In place of endpoint_poll. The handler gets the events of one connection, to the server.
void rendezvous_poll(Rendezvous *rendezvous, Seconds now, TransportHandler *handle, void *context);
