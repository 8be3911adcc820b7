// The ENet settings that both sides of a connection must share. For the transport, and for tests
// that act as the other side.
#pragma once

#include "shared/base/socket.h"
#include "shared/net/transport/tunnel_format.h"

#include <enet/enet.h>

enum { TRANSPORT_CHANNELS = 2, CHECKSUM_BYTES = 4 };

// With a NULL address the host can only connect out. NULL on failure, with errno set.
ENetHost *transport_create_host(const ENetAddress *address, size_t slots);

typedef enum { PORT_EXCLUSIVE, PORT_SHARED } PortUse; // shared: see socket_share_port

// A bound socket that never waits. On all addresses, it has socket_enable_origins on.
// ENET_SOCKET_NULL on failure, with errno set.
ENetSocket transport_open_socket(Address address, PortUse use);
uint16_t transport_socket_port(ENetSocket socket);

// A datagram that cannot be sent counts as lost.
void transport_send(ENetSocket socket, Address to, void *data, size_t size);

// Call when a peer has connected.
void transport_configure_peer(ENetPeer *peer);

static inline Socket socket_from_enet(ENetSocket socket) {
    return (Socket){(intptr_t)socket};
}

static inline ENetSocket socket_to_enet(Socket socket) {
    return (ENetSocket)socket.handle;
}

static inline Address address_from_enet(ENetAddress address) {
    return (Address){address.host, address.port};
}
