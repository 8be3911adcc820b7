#include "net/discovery_format.h"

#include "base/allowance.h"
#include "base/clock.h"
#include "base/interfaces.h"
#include "base/log.h"
#include "base/socket.h"
#include "base/thread.h"

#include <errno.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum { SOURCE_BUCKETS = 256, MOST_SOCKETS = 3 };

struct Beacon {
    Address game;
    uint32_t id;
    int32_t interface; // that a bound server's address is on
    int32_t socket_count;
    ENetSocket sockets[MOST_SOCKETS];
    uint32_t hosts[MOST_SOCKETS]; // that they are bound to
    Thread *thread;
    Bell *bell;
    atomic_bool stopping;
    Allowance warnings, overall, by_source[SOURCE_BUCKETS];
    Lock *lock; // guards the billboard
    Billboard billboard;
};

static bool may_answer(Beacon *beacon, uint32_t source) {
    const Seconds now = clock_now();
    Allowance *bucket =
        &beacon->by_source[(source ^ source >> 8 ^ source >> 16 ^ source >> 24) % SOURCE_BUCKETS];
    return (host_is_loopback(source) || allowance_take(bucket, now, 0.1, 20)) &&
           allowance_take(&beacon->overall, now, 0.002, 200);
}

static void answer(Beacon *beacon, DiscoveryDatagram *datagram, DatagramOrigin origin) {
    lock_take(beacon->lock);
    const int32_t size =
        discovery_write_reply(datagram, beacon->id, beacon->game, &beacon->billboard);
    lock_release(beacon->lock);
    if (beacon->game.host != ENET_HOST_ANY) {
        origin.local = beacon->game.host;
    }
    if (size > 0 && !socket_reply(beacon->sockets[0], datagram, (size_t)size, &origin)) {
        const int cause = errno;
        if (allowance_take(&beacon->warnings, clock_now(), 60, 1)) {
            log_warning("cannot answer a LAN search from %s: %s", host_text(origin.sender).text,
                        strerror(cause));
        }
    }
}

static void take_request(Beacon *beacon, int32_t index) {
    DiscoveryDatagram datagram;
    DatagramOrigin origin;
    const int32_t size =
        socket_receive(beacon->sockets[index], &datagram, sizeof datagram, &origin);
    // 255.255.255.255 is every network's broadcast address.
    const bool is_elsewhere =
        beacon->hosts[index] == ENET_HOST_BROADCAST && origin.interface != beacon->interface;
    if (discovery_is_request(&datagram, size) && !is_elsewhere &&
        may_answer(beacon, origin.sender)) {
        answer(beacon, &datagram, origin);
    }
}

static void run(void *context) {
    Beacon *beacon = context;
    while (!beacon->stopping) {
        bell_wait_any(beacon->bell, beacon->sockets, beacon->socket_count, HUGE_VAL);
        for (int32_t i = 0; i < beacon->socket_count; i++) {
            take_request(beacon, i);
        }
    }
}

static bool listen_on(Beacon *beacon, uint32_t host, Error *error) {
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    beacon->hosts[beacon->socket_count] = host;
    beacon->sockets[beacon->socket_count++] = socket;
    return (socket != ENET_SOCKET_NULL &&
            enet_socket_set_option(socket, ENET_SOCKOPT_REUSEADDR, 1) == 0 &&
            socket_enable_origins(socket) &&
            enet_socket_bind(socket, &(ENetAddress){host, DISCOVERY_PORT}) == 0) ||
           FAIL(error, "cannot listen on UDP port %d: %s", DISCOVERY_PORT, strerror(errno));
}

// A socket that is bound to an address gets no broadcasts, so those need sockets of their own.
static bool listen_for_broadcasts(Beacon *beacon, Error *error) {
    const uint32_t host = beacon->game.host;
    if (host_is_loopback(host)) {
        return listen_on(beacon, LOOPBACK_BROADCAST, error);
    }
    Interface interfaces[MAX_INTERFACES];
    for (int32_t i = interfaces_list(interfaces) - 1; i >= 0; i--) {
        if (interfaces[i].address == host) {
            beacon->interface = interfaces[i].index;
            // A network of one or two addresses has no broadcast address.
            const bool has_broadcast = ENET_NET_TO_HOST_32(~interfaces[i].mask) > 1;
            return listen_on(beacon, ENET_HOST_BROADCAST, error) &&
                   (!has_broadcast || listen_on(beacon, interfaces[i].broadcast, error));
        }
    }
    return FAIL(error, "no interface that is up has the address %s", host_text(host).text);
}

static void release(Beacon *beacon) {
    for (int32_t i = 0; i < beacon->socket_count; i++) {
        enet_socket_destroy(beacon->sockets[i]);
    }
    free(beacon);
}

Beacon *beacon_create(Address game, const Billboard *billboard, Error *error) {
    Beacon *beacon = NEW(Beacon);
    beacon->game = game;
    if (!listen_on(beacon, game.host, error) ||
        (game.host != ENET_HOST_ANY && !listen_for_broadcasts(beacon, error))) {
        release(beacon);
        return NULL;
    }
    secret_bytes((uint8_t *)&beacon->id, sizeof beacon->id);
    beacon->billboard = *billboard;
    beacon->lock = lock_create();
    beacon->bell = bell_create();
    beacon->thread = thread_start("beacon", run, beacon);
    return beacon;
}

void beacon_destroy(Beacon *beacon) {
    if (beacon == NULL) {
        return;
    }
    beacon->stopping = true;
    bell_ring(beacon->bell);
    thread_join(beacon->thread);
    bell_destroy(beacon->bell);
    lock_destroy(beacon->lock);
    release(beacon);
}

void beacon_update(Beacon *beacon, const Billboard *billboard) {
    lock_take(beacon->lock);
    beacon->billboard = *billboard;
    lock_release(beacon->lock);
}
