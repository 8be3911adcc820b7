// The ENet settings that both sides of a connection must share. For the transport, and for tests
// that act as the other side.
#pragma once

#include "shared/base/socket.h"

#include <enet/enet.h>

enum { TRANSPORT_CHANNELS = 2, MAX_DATAGRAM = 1200, CHECKSUM_BYTES = 4 };

// With a NULL address the host can only connect out. NULL on failure, with errno set.
ENetHost *transport_create_host(const ENetAddress *address, size_t slots);

// For a socket that is to replace the one that transport_create_host made.
void transport_configure_socket(ENetSocket socket);

// Call when a peer has connected.
void transport_configure_peer(ENetPeer *peer);

static inline Socket socket_from_enet(ENetSocket socket) {
    return (Socket){(intptr_t)socket};
}

static inline ENetSocket socket_to_enet(Socket socket) {
    return (ENetSocket)socket.handle;
}
