#include "shared/net/transport/transport_config.h"

#include <errno.h>
#include <zlib.h>

enum { TIMEOUT_MS = 6000, SOCKET_BUFFER = 4 << 20, MAX_WAITING_DATA = 256 << 10 };

// With a checksum, ENet drops a damaged datagram and it is sent again. Otherwise ENet would
// acknowledge a reliable packet that the cipher then rejects.
static enet_uint32 checksum(const ENetBuffer *buffers, size_t count) {
    uLong crc = 0;
    for (size_t i = 0; i < count; i++) {
        crc =
            buffers[i].dataLength > 0 ? crc32_z(crc, buffers[i].data, buffers[i].dataLength) : crc;
    }
    return ENET_HOST_TO_NET_32((enet_uint32)crc);
}

static void configure_socket(ENetSocket socket) {
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER);
}

ENetSocket transport_open_socket(Address address, PortUse use) {
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL) {
        return socket;
    }
    configure_socket(socket);
    if ((use == PORT_SHARED && !socket_share_port(socket_from_enet(socket))) ||
        enet_socket_bind(socket, &(ENetAddress){address.host, address.port}) != 0 ||
        (address.host == ENET_HOST_ANY && !socket_enable_origins(socket_from_enet(socket)))) {
        const int cause = errno;
        enet_socket_destroy(socket);
        errno = cause;
        return ENET_SOCKET_NULL;
    }
    return socket;
}

uint16_t transport_socket_port(ENetSocket socket) {
    ENetAddress bound = {0};
    enet_socket_get_address(socket, &bound);
    return bound.port;
}

void transport_send(ENetSocket socket, Address to, void *data, size_t size) {
    enet_socket_send(socket, &(ENetAddress){to.host, to.port},
                     &(ENetBuffer){.data = data, .dataLength = size}, 1);
}

ENetHost *transport_create_host(const ENetAddress *address, size_t slots) {
    ENetHost *host = enet_host_create(address, slots, TRANSPORT_CHANNELS, 0, 0);
    if (host != NULL) {
        host->checksum = checksum;
        host->maximumPacketSize = MAX_DATAGRAM;
        host->maximumWaitingData = MAX_WAITING_DATA;
        configure_socket(host->socket);
    }
    return host;
}

void transport_configure_peer(ENetPeer *peer) {
    peer->mtu = MAX_DATAGRAM - CHECKSUM_BYTES; // which ENet adds after it has filled a datagram
    // Without this, ENet's throttle drops unreliable packets whenever the round trip rises.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, 2, 0);
    enet_peer_timeout(peer, 0, TIMEOUT_MS, TIMEOUT_MS);
}
