#include "shared/net/transport/host_set.h"

#include "shared/base/log.h"
#include "shared/base/socket.h"
#include "shared/net/transport/tunnel.h"

#include <errno.h>
#include <string.h>

enum {
    HEADROOM = 16,    // free slots that ENet is shown past the last in use
    MAX_STEPS = 4096, // in one service call, so that a flood cannot delay sending
    MAX_FORWARDED = 64,
    MAX_HOSTS = 255,
};

static const Seconds WARNING_PERIOD = 10;

// ENet's intercept callback has no user pointer, so this is found through the host's first peer.
typedef struct {
    ENetSocket socket; // the host's own
    HostSet *set;      // while it is serviced
    Tunnel *tunnel;    // NULL for most
    PeerSlot slots[];
} HostData;

typedef struct {
    HostSet *set;
    Seconds now;
    HostEventHandler *handle;
    void *context;
} Pass;

static HostData *data_of(const ENetHost *host) {
    void *start = (char *)peer_slot_of(host->peers) - offsetof(HostData, slots);
    return start;
}

static bool is_server(const HostSet *set) {
    return set->address.port != 0;
}

static void add_host(HostSet *set, ENetHost *host) {
    HostData *data = memory_new(1, sizeof(HostData) + host->peerCount * sizeof(PeerSlot));
    data->socket = host->socket;
    for (size_t i = 0; i < host->peerCount; i++) {
        host->peers[i].data = &data->slots[i];
    }
    *LIST_ADD(set->hosts) = host;
}

static void destroy_host(ENetHost *host) {
    HostData *data = data_of(host);
    tunnel_destroy(data->tunnel);
    enet_host_destroy(host);
    free(data);
}

// From ENet's header on the datagram that was just received.
static size_t peer_index_of(const ENetHost *host) {
    return host->receivedDataLength < 2
               ? ENET_PROTOCOL_MAXIMUM_PEER_ID
               : (size_t)(host->receivedData[0] << 8 | host->receivedData[1]) &
                     ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

static void note_arrival(const ENetHost *host) {
    if (peer_index_of(host) < host->peerCount) {
        peer_slot_of(&host->peers[peer_index_of(host)])->waited =
            socket_last_datagram_age(socket_from_enet(host->socket));
    }
}

// Only a server takes one: at a client it would use up a slot.
static bool is_connection_request(const ENetHost *host) {
    return host->receivedDataLength != sizeof(ControlDatagram) &&
           peer_index_of(host) == ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

// Returns 1 for a datagram that ENet should not see.
static int ENET_CALLBACK on_datagram(ENetHost *host, ENetEvent *event) {
    (void)event;
    const HostData *data = data_of(host);
    const HostSet *set = data->set;
    if (data->tunnel != NULL && !tunnel_intercept(data->tunnel, host, set->now)) {
        return 1;
    }
    if (is_server(set)) {
        note_arrival(host);
    } else if (is_connection_request(host)) {
        return 1;
    }
    host->socket = data->socket; // see forward_wildcard_datagrams
    ControlDatagram control;
    const bool is_control =
        control_datagram_read(host->receivedData, host->receivedDataLength, &control);
    if (is_control && data->tunnel == NULL && set->on_control != NULL) {
        set->on_control(set->control_context, address_from_enet(host->receivedAddress), &control);
    }
    return is_control;
}

static void replace_socket(ENetHost *host, ENetSocket socket) {
    enet_socket_destroy(host->socket);
    host->socket = data_of(host)->socket = socket;
}

// Takes ownership of the socket, which is bound to `local`.
static ENetHost *add_host_on(HostSet *set, uint32_t local, ENetSocket socket) {
    ENetHost *host =
        socket != ENET_SOCKET_NULL ? transport_create_host(NULL, (size_t)set->max_peers) : NULL;
    if (host == NULL) {
        enet_socket_destroy(socket);
        return NULL;
    }
    add_host(set, host);
    replace_socket(host, socket);
    host->address = (ENetAddress){local, transport_socket_port(socket)};
    host->intercept = on_datagram;
    return host;
}

// The first socket binds before it shares its port, so that a port in use is refused.
bool host_set_listen(HostSet *set, Address address, int32_t max_peers) {
    const ENetSocket socket = transport_open_socket(address, PORT_EXCLUSIVE);
    if (socket == ENET_SOCKET_NULL) {
        return false;
    }
    socket_share_port(socket_from_enet(socket));
    const bool is_wildcard = address.host == ENET_HOST_ANY;
    *set = (HostSet){.address = {address.host, transport_socket_port(socket)},
                     .wildcard = is_wildcard ? socket : ENET_SOCKET_NULL,
                     .max_peers = max_peers};
    return is_wildcard || add_host_on(set, address.host, socket) != NULL;
}

bool host_set_open_client(HostSet *set, uint32_t source, int32_t max_peers) {
    *set = (HostSet){.wildcard = ENET_SOCKET_NULL, .max_peers = max_peers};
    return add_host_on(set, source, transport_open_socket((Address){source, 0}, PORT_EXCLUSIVE)) !=
           NULL;
}

void host_set_close(HostSet *set) {
    for (int32_t i = 0; i < set->hosts.count; i++) {
        destroy_host(set->hosts.items[i]);
    }
    free(set->hosts.items);
    enet_socket_destroy(set->wildcard);
}

static bool may_warn(const Pass *pass) {
    return rate_limiter_allow(&pass->set->warnings, pass->now, WARNING_PERIOD, 2);
}

// ENet also fails for an oversized datagram, which anyone may send, and then sets no errno.
static bool has_socket_failed(void) {
    return errno != 0 && errno != EAGAIN;
}

// ENet stops its pass over the peers at a datagram that it cannot send or receive. That datagram is
// dropped, so the next call gets further. Returns whether to call again.
static bool service_once(const Pass *pass, ENetHost *host, int32_t *steps) {
    ENetEvent event;
    data_of(host)->set = pass->set;
    errno = 0;
    const int result = enet_host_service(host, &event, 0);
    host->socket = data_of(host)->socket;
    if (result < 0 && has_socket_failed()) {
        pass->set->failure = errno;
        if (may_warn(pass)) {
            log_warning("cannot send or receive a datagram: %s", strerror(pass->set->failure));
        }
    }
    for (int more = result; more > 0;) {
        if (event.type != ENET_EVENT_TYPE_DISCONNECT) {
            pass->set->failure = 0;
        }
        pass->handle(pass->context, &event);
        more = ++*steps < MAX_STEPS ? enet_host_check_events(host, &event) : 0;
    }
    return result != 0 && ++*steps < MAX_STEPS;
}

static void flush_host(ENetHost *host) {
    int32_t steps = 0;
    do {
        errno = 0;
        enet_host_flush(host);
    } while (has_socket_failed() && ++steps < MAX_STEPS);
}

static void flush_tunnel(const HostSet *set, const ENetHost *host) {
    if (data_of(host)->tunnel != NULL) {
        tunnel_flush(data_of(host)->tunnel, set->now);
    }
}

void host_set_flush(HostSet *set) {
    for (int32_t i = 0; i < set->hosts.count; i++) {
        flush_host(set->hosts.items[i]);
        flush_tunnel(set, set->hosts.items[i]);
    }
}

static ENetHost *find_or_add_host(HostSet *set, uint32_t local) {
    for (int32_t i = 0; i < set->hosts.count; i++) {
        if (set->hosts.items[i]->address.host == local &&
            data_of(set->hosts.items[i])->tunnel == NULL) {
            return set->hosts.items[i];
        }
    }
    if (set->hosts.count >= MAX_HOSTS) {
        errno = EMFILE;
        return NULL;
    }
    return add_host_on(set, local,
                       transport_open_socket((Address){local, set->address.port}, PORT_SHARED));
}

// Each datagram at the wildcard socket is read by the host for its destination address, which
// borrows that socket. on_datagram restores the host's own before it answers or reads another.
static void forward_wildcard_datagrams(const Pass *pass) {
    HostSet *set = pass->set;
    DatagramOrigin origin;
    for (int32_t i = 0; i < MAX_FORWARDED && socket_peek(socket_from_enet(set->wildcard), &origin);
         i++) {
        ENetHost *host = find_or_add_host(set, origin.local);
        if (host == NULL) {
            const int cause = errno;
            if (may_warn(pass)) {
                log_warning("cannot listen on %s: %s", host_text(origin.local).text,
                            strerror(cause));
            }
            socket_receive(socket_from_enet(set->wildcard), NULL, 0, &origin);
            continue;
        }
        flush_host(host);
        host->socket = set->wildcard;
        int32_t steps = 0;
        service_once(pass, host, &steps);
    }
}

// Datagrams to a neighbour that does not answer ARP stay in the send buffer for seconds, and once
// that is full, those to everyone else are dropped. A new socket has an empty one.
static void renew_backed_up_socket(const Pass *pass, ENetHost *host) {
    if (data_of(host)->tunnel != NULL || !socket_is_backed_up(socket_from_enet(host->socket))) {
        return;
    }
    const ENetSocket socket = transport_open_socket(address_from_enet(host->address), PORT_SHARED);
    if (socket != ENET_SOCKET_NULL) {
        replace_socket(host, socket);
    }
    if (may_warn(pass)) {
        log_warning(
            "datagrams are waiting to leave: the network is slow, or peers are unreachable");
    }
}

static size_t slots_up_to_last_used(const ENetHost *host) {
    size_t used = host->peerCount;
    while (used > 0 && host->peers[used - 1].state == ENET_PEER_STATE_DISCONNECTED &&
           peer_slot_of(&host->peers[used - 1])->state == SLOT_FREE) {
        used--;
    }
    return used;
}

// ENet scans all of its peers several times in each poll, and assigns the lowest free one, so
// peerCount is kept small.
static void hide_unused_slots(ENetHost *host, int32_t max_peers) {
    const size_t used = slots_up_to_last_used(host);
    host->peerCount = MIN(2 * used + HEADROOM, (size_t)max_peers);
}

void host_set_service(HostSet *set, Seconds now, HostEventHandler *handle, void *context) {
    const Pass pass = {set, now, handle, context};
    set->now = now;
    if (set->wildcard != ENET_SOCKET_NULL) {
        forward_wildcard_datagrams(&pass);
    }
    for (int32_t i = 0; i < set->hosts.count; i++) {
        ENetHost *host = set->hosts.items[i];
        for (int32_t steps = 0; service_once(&pass, host, &steps);) {
        }
        flush_tunnel(set, host);
        if (is_server(set)) {
            renew_backed_up_socket(&pass, host);
            hide_unused_slots(host, set->max_peers);
        }
        set->traffic.sent += host->totalSentData;
        set->traffic.received += host->totalReceivedData;
        host->totalSentData = host->totalReceivedData = 0;
    }
}

void host_set_close_unused(HostSet *set) {
    for (int32_t i = set->hosts.count - 1; i >= 0; i--) {
        const Tunnel *tunnel = data_of(set->hosts.items[i])->tunnel;
        const bool may_close =
            tunnel != NULL ? !tunnel_is_open(tunnel) : set->wildcard != ENET_SOCKET_NULL;
        if (may_close && slots_up_to_last_used(set->hosts.items[i]) == 0) {
            destroy_host(set->hosts.items[i]);
            set->hosts.items[i] = set->hosts.items[--set->hosts.count];
        }
    }
}

int32_t host_set_sockets(const HostSet *set, Socket *sockets, int32_t most) {
    assert(most > MAX_HOSTS);
    int32_t count = 0;
    for (; count < set->hosts.count; count++) {
        sockets[count] = socket_from_enet(set->hosts.items[count]->socket);
    }
    if (set->wildcard != ENET_SOCKET_NULL) {
        sockets[count++] = socket_from_enet(set->wildcard);
    }
    for (int32_t i = 0; i < set->hosts.count; i++) {
        const Tunnel *tunnel = data_of(set->hosts.items[i])->tunnel;
        count += tunnel != NULL ? tunnel_sockets(tunnel, sockets + count, most - count) : 0;
    }
    return count;
}

// Without a wildcard socket, the first host is the one on the set's own address.
void host_set_send_control(const HostSet *set, Address to, ControlDatagram datagram) {
    transport_send(set->wildcard != ENET_SOCKET_NULL ? set->wildcard : set->hosts.items[0]->socket,
                   to, &datagram, sizeof datagram);
}

// A tunnel has a socket of its own, so a server that listens only on loopback can use a relay.
void host_set_set_tunnel(HostSet *set, Address relay, const TunnelKeys *keys) {
    for (int32_t i = 0; i < set->hosts.count; i++) {
        Tunnel *tunnel = data_of(set->hosts.items[i])->tunnel;
        if (tunnel != NULL && tunnel_leads_to(tunnel, relay)) {
            tunnel_set_keys(tunnel, keys);
            return;
        }
    }
    if (keys == NULL || set->hosts.count >= MAX_HOSTS) {
        return;
    }
    const ENetHost *host = add_host_on(set, 0, transport_open_socket((Address){0}, PORT_EXCLUSIVE));
    if (host != NULL) {
        data_of(host)->tunnel = tunnel_create(host->socket, relay, keys);
    } else {
        log_warning("cannot open a socket for the relay: %s", strerror(errno));
    }
}

Address host_set_peer_address(const ENetPeer *peer) {
    const Tunnel *tunnel = data_of(peer->host)->tunnel;
    return tunnel != NULL ? tunnel_player_address(tunnel, peer->address)
                          : address_from_enet(peer->address);
}
