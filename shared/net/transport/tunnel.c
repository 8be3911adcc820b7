#include "shared/net/transport/tunnel.h"

#include "shared/net/transport/address_table.h"

enum {
    FIRST_LOOPBACK_HOST = 127 << 24 | 1 << 16, // 127.1.0.0 stands for the first player
    // ENet sends a whole tick before any of it is read, and a socket's buffer holds only so much.
    PLAYERS_PER_SOCKET = 16,
    MAX_READS = 4096, // of one socket in one flush
};

static const Seconds BIND_PERIOD = 1; // also keeps the router's mapping

typedef struct {
    ENetSocket socket;
    uint16_t port;
} LoopbackSocket;

struct Tunnel {
    ENetSocket socket;
    uint16_t port; // of that socket
    Address relay;
    bool is_open;
    TunnelKeys keys;
    Token cookie;
    Seconds bind_at;
    AddressTable players;
    LIST(LoopbackSocket) loopbacks;
};

Tunnel *tunnel_create(ENetSocket socket, Address relay, const TunnelKeys *keys) {
    Tunnel *tunnel = NEW(Tunnel);
    *tunnel = (Tunnel){socket, transport_socket_port(socket), .relay = relay};
    tunnel_set_keys(tunnel, keys);
    return tunnel;
}

void tunnel_destroy(Tunnel *tunnel) {
    if (tunnel != NULL) {
        for (int32_t i = 0; i < tunnel->loopbacks.count; i++) {
            enet_socket_destroy(tunnel->loopbacks.items[i].socket);
        }
        free(tunnel->loopbacks.items);
        free(tunnel->players.items);
        free(tunnel);
    }
}

bool tunnel_leads_to(const Tunnel *tunnel, Address relay) {
    return addresses_equal(tunnel->relay, relay);
}

void tunnel_set_keys(Tunnel *tunnel, const TunnelKeys *keys) {
    tunnel->is_open = keys != NULL;
    tunnel->keys = keys != NULL ? *keys : (TunnelKeys){0};
    tunnel->bind_at = 0;
}

bool tunnel_is_open(const Tunnel *tunnel) {
    return tunnel->is_open;
}

static void send_bind(Tunnel *tunnel, Seconds now) {
    ControlDatagram bind = tunnel_bind_datagram(&tunnel->keys, tunnel->cookie);
    transport_send(tunnel->socket, tunnel->relay, &bind, sizeof bind);
    tunnel->bind_at = now + BIND_PERIOD;
}

static const LoopbackSocket *loopback_for(Tunnel *tunnel, int32_t player) {
    while (tunnel->loopbacks.count <= player / PLAYERS_PER_SOCKET) {
        const ENetSocket socket = transport_open_socket((Address){0}, PORT_EXCLUSIVE);
        if (socket == ENET_SOCKET_NULL) {
            return NULL;
        }
        *LIST_ADD(tunnel->loopbacks) = (LoopbackSocket){socket, transport_socket_port(socket)};
    }
    return &tunnel->loopbacks.items[player / PLAYERS_PER_SOCKET];
}

bool tunnel_intercept(Tunnel *tunnel, ENetHost *host, Seconds now) {
    if (!tunnel->is_open || !tunnel_leads_to(tunnel, address_from_enet(host->receivedAddress))) {
        return false;
    }
    ControlDatagram control;
    if (control_datagram_read(host->receivedData, host->receivedDataLength, &control)) {
        // A cookie that has been answered is not answered again, so two ends cannot loop.
        if (control.kind == CONTROL_DATAGRAM_CHALLENGE &&
            !tokens_equal(control.token, tunnel->cookie)) {
            tunnel->cookie = control.token;
            send_bind(tunnel, now);
        }
        return false;
    }
    Address address;
    const size_t size = tunnel_unwrap(&tunnel->keys.to_server, host->receivedData,
                                      host->receivedDataLength, &address);
    const int32_t player =
        size > 0 ? address_table_put(&tunnel->players, address, now) : NO_ADDRESS_ENTRY;
    const LoopbackSocket *loopback =
        player != NO_ADDRESS_ENTRY ? loopback_for(tunnel, player) : NULL;
    if (loopback != NULL) {
        host->receivedDataLength = size;
        host->receivedAddress = (ENetAddress){
            ENET_HOST_TO_NET_32((uint32_t)(FIRST_LOOPBACK_HOST + player)), loopback->port};
    }
    return loopback != NULL;
}

// NULL if that address stands for nobody.
static const AddressEntry *player_at(const Tunnel *tunnel, uint32_t loopback_host) {
    const uint32_t index = ENET_NET_TO_HOST_32(loopback_host) - FIRST_LOOPBACK_HOST;
    return index < (uint32_t)tunnel->players.count ? &tunnel->players.items[index] : NULL;
}

static void forward_from(const Tunnel *tunnel, Socket loopback) {
    uint8_t data[MAX_TUNNEL_DATAGRAM];
    DatagramOrigin origin;
    int32_t size = 0;
    for (int32_t i = 0;
         i < MAX_READS && (size = socket_receive(loopback, data, MAX_DATAGRAM, &origin)) >= 0;
         i++) {
        const AddressEntry *player = player_at(tunnel, origin.local);
        if (tunnel->is_open && player != NULL && size <= MAX_DATAGRAM &&
            host_is_loopback(origin.sender) && origin.sender_port == tunnel->port) {
            transport_send(
                tunnel->socket, tunnel->relay, data,
                tunnel_wrap(&tunnel->keys.to_relay, player->address, data, (size_t)size));
        }
    }
}

void tunnel_flush(Tunnel *tunnel, Seconds now) {
    if (tunnel->is_open && now >= tunnel->bind_at) {
        send_bind(tunnel, now);
    }
    for (int32_t i = 0; i < tunnel->loopbacks.count; i++) {
        forward_from(tunnel, socket_from_enet(tunnel->loopbacks.items[i].socket));
    }
}

Address tunnel_player_address(const Tunnel *tunnel, ENetAddress loopback) {
    const AddressEntry *player = player_at(tunnel, loopback.host);
    assert(player != NULL);
    return player->address;
}

int32_t tunnel_sockets(const Tunnel *tunnel, Socket *sockets, int32_t most) {
    const int32_t count = MIN(tunnel->loopbacks.count, most);
    for (int32_t i = 0; i < count; i++) {
        sockets[i] = socket_from_enet(tunnel->loopbacks.items[i].socket);
    }
    return count;
}
