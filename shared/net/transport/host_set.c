#include "shared/net/transport/host_set.h"

#include "shared/base/log.h"
#include "shared/base/socket.h"

#include <errno.h>
#include <string.h>

enum {
    HEADROOM = 16,    // free slots that ENet is shown past the last in use
    MAX_STEPS = 4096, // in one service call, so that a flood cannot delay sending
    MAX_FORWARDED = 64,
};

static const Seconds WARNING_PERIOD = 10;

// ENet's intercept callback has no user pointer, so this is found through the host's first peer.
typedef struct {
    ENetSocket socket; // the host's own
    PeerSlot slots[];
} HostData;

typedef struct {
    HostSet *set;
    Seconds now;
    HostEventHandler *handle;
    void *context;
} Service;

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
    enet_host_destroy(host);
    free(data);
}

static int ENET_CALLBACK on_datagram(ENetHost *host, ENetEvent *event) {
    (void)event;
    if (host->receivedDataLength >= 2) {
        const size_t index = (size_t)(host->receivedData[0] << 8 | host->receivedData[1]) &
                             ENET_PROTOCOL_MAXIMUM_PEER_ID;
        if (index < host->peerCount) {
            peer_slot_of(&host->peers[index])->waited =
                socket_last_datagram_age(socket_from_enet(host->socket));
        }
    }
    host->socket = data_of(host)->socket; // see forward_wildcard_datagrams
    return 0;
}

// Only a set's first socket binds without SO_REUSEPORT, so that a port in use is refused.
static ENetSocket open_socket(Address address, bool is_first) {
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL) {
        return socket;
    }
    transport_configure_socket(socket);
    if ((!is_first && !socket_share_port(socket_from_enet(socket))) ||
        enet_socket_bind(socket, &(ENetAddress){address.host, address.port}) != 0 ||
        !socket_share_port(socket_from_enet(socket)) ||
        (address.host == ENET_HOST_ANY && !socket_enable_origins(socket_from_enet(socket)))) {
        const int cause = errno;
        enet_socket_destroy(socket);
        errno = cause;
        return ENET_SOCKET_NULL;
    }
    return socket;
}

static void replace_socket(ENetHost *host, ENetSocket socket) {
    enet_socket_destroy(host->socket);
    host->socket = data_of(host)->socket = socket;
}

// Takes ownership of the socket, which is bound to `local`.
static ENetHost *add_server_host(HostSet *set, uint32_t local, ENetSocket socket) {
    ENetHost *host =
        socket != ENET_SOCKET_NULL ? transport_create_host(NULL, (size_t)set->max_peers) : NULL;
    if (host == NULL) {
        enet_socket_destroy(socket);
        return NULL;
    }
    add_host(set, host);
    replace_socket(host, socket);
    host->address = (ENetAddress){local, set->address.port};
    host->intercept = on_datagram;
    return host;
}

bool host_set_listen(HostSet *set, Address address, int32_t max_peers) {
    const ENetSocket socket = open_socket(address, true);
    if (socket == ENET_SOCKET_NULL) {
        return false;
    }
    ENetAddress bound = {0};
    enet_socket_get_address(socket, &bound);
    const bool is_wildcard = address.host == ENET_HOST_ANY;
    *set = (HostSet){.address = {address.host, bound.port},
                     .wildcard = is_wildcard ? socket : ENET_SOCKET_NULL,
                     .max_peers = max_peers};
    return is_wildcard || add_server_host(set, address.host, socket) != NULL;
}

bool host_set_open_client(HostSet *set) {
    *set = (HostSet){.wildcard = ENET_SOCKET_NULL, .max_peers = 1};
    ENetHost *host = transport_create_host(NULL, 1);
    if (host != NULL) {
        add_host(set, host);
    }
    return host != NULL;
}

void host_set_close(HostSet *set) {
    for (int32_t i = 0; i < set->hosts.count; i++) {
        destroy_host(set->hosts.items[i]);
    }
    free(set->hosts.items);
    enet_socket_destroy(set->wildcard);
}

static bool may_warn(const Service *service) {
    return rate_limiter_allow(&service->set->warnings, service->now, WARNING_PERIOD, 2);
}

// ENet also fails for an oversized datagram, which anyone may send, and then sets no errno.
static bool has_socket_failed(void) {
    return errno != 0 && errno != EAGAIN;
}

// ENet stops its pass over the peers at a datagram that it cannot send or receive. That datagram is
// dropped, so the next call gets further. Returns whether to call again.
static bool service_once(const Service *service, ENetHost *host, int32_t *steps) {
    ENetEvent event;
    errno = 0;
    const int result = enet_host_service(host, &event, 0);
    host->socket = data_of(host)->socket;
    if (result < 0 && has_socket_failed()) {
        service->set->failure = errno;
        if (may_warn(service)) {
            log_warning("cannot send or receive a datagram: %s", strerror(service->set->failure));
        }
    }
    for (int more = result; more > 0;) {
        if (event.type != ENET_EVENT_TYPE_DISCONNECT) {
            service->set->failure = 0;
        }
        service->handle(service->context, &event);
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

void host_set_flush(HostSet *set) {
    for (int32_t i = 0; i < set->hosts.count; i++) {
        flush_host(set->hosts.items[i]);
    }
}

static ENetHost *find_or_add_host(HostSet *set, uint32_t local) {
    for (int32_t i = 0; i < set->hosts.count; i++) {
        if (set->hosts.items[i]->address.host == local) {
            return set->hosts.items[i];
        }
    }
    if (set->hosts.count == MAX_HOST_SET_SOCKETS - 1) {
        errno = EMFILE;
        return NULL;
    }
    return add_server_host(set, local, open_socket((Address){local, set->address.port}, false));
}

// Each datagram at the wildcard socket is read by the host for its destination address, which
// borrows that socket. on_datagram restores the host's own before it answers or reads another.
static void forward_wildcard_datagrams(const Service *service) {
    HostSet *set = service->set;
    DatagramOrigin origin;
    for (int32_t i = 0; i < MAX_FORWARDED && socket_peek(socket_from_enet(set->wildcard), &origin);
         i++) {
        ENetHost *host = find_or_add_host(set, origin.local);
        if (host == NULL) {
            const int cause = errno;
            if (may_warn(service)) {
                log_warning("cannot listen on %s: %s", host_text(origin.local).text,
                            strerror(cause));
            }
            socket_receive(socket_from_enet(set->wildcard), NULL, 0, &origin);
            continue;
        }
        flush_host(host);
        host->socket = set->wildcard;
        int32_t steps = 0;
        service_once(service, host, &steps);
    }
}

// Datagrams to a neighbour that does not answer ARP stay in the send buffer for seconds, and once
// that is full, those to everyone else are dropped. A new socket has an empty one.
static void renew_backed_up_socket(const Service *service, ENetHost *host) {
    if (!socket_is_backed_up(socket_from_enet(host->socket))) {
        return;
    }
    const ENetSocket socket = open_socket((Address){host->address.host, host->address.port}, false);
    if (socket != ENET_SOCKET_NULL) {
        replace_socket(host, socket);
    }
    if (may_warn(service)) {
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
    const Service service = {set, now, handle, context};
    if (set->wildcard != ENET_SOCKET_NULL) {
        forward_wildcard_datagrams(&service);
    }
    for (int32_t i = 0; i < set->hosts.count; i++) {
        ENetHost *host = set->hosts.items[i];
        for (int32_t steps = 0; service_once(&service, host, &steps);) {
        }
        if (is_server(set)) {
            renew_backed_up_socket(&service, host);
            hide_unused_slots(host, set->max_peers);
        }
        set->traffic.sent += host->totalSentData;
        set->traffic.received += host->totalReceivedData;
        host->totalSentData = host->totalReceivedData = 0;
    }
}

void host_set_close_unused(HostSet *set) {
    for (int32_t i = set->hosts.count - 1; i >= 0 && set->wildcard != ENET_SOCKET_NULL; i--) {
        if (slots_up_to_last_used(set->hosts.items[i]) == 0) {
            destroy_host(set->hosts.items[i]);
            set->hosts.items[i] = set->hosts.items[--set->hosts.count];
        }
    }
}

int32_t host_set_sockets(const HostSet *set, Socket sockets[MAX_HOST_SET_SOCKETS]) {
    int32_t count = 0;
    for (; count < set->hosts.count; count++) {
        sockets[count] = socket_from_enet(set->hosts.items[count]->socket);
    }
    if (set->wildcard != ENET_SOCKET_NULL) {
        sockets[count++] = socket_from_enet(set->wildcard);
    }
    return count;
}
