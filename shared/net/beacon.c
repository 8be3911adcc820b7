#include "net/discovery_format.h"

#include "base/allowance.h"
#include "base/clock.h"
#include "base/thread.h"

#include <errno.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum { SOURCE_BUCKETS = 256 };

struct Beacon {
    Address game;
    uint32_t id;
    ENetSocket socket;
    Thread *thread;
    Bell *bell;
    atomic_bool stopping;
    Allowance overall, by_source[SOURCE_BUCKETS];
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

static void answer(Beacon *beacon, DiscoveryDatagram *datagram, const ENetAddress *asker) {
    lock_take(beacon->lock);
    const int32_t size =
        discovery_write_reply(datagram, beacon->id, beacon->game, &beacon->billboard);
    lock_release(beacon->lock);
    if (size > 0) {
        const ENetBuffer reply = {.data = datagram, .dataLength = (size_t)size};
        enet_socket_send(beacon->socket, asker, &reply, 1);
    }
}

static void run(void *context) {
    Beacon *beacon = context;
    while (!beacon->stopping) {
        bell_wait(beacon->bell, beacon->socket, HUGE_VAL);
        DiscoveryDatagram datagram;
        ENetBuffer buffer = {.data = &datagram, .dataLength = sizeof datagram};
        ENetAddress asker;
        const int size = enet_socket_receive(beacon->socket, &asker, &buffer, 1);
        if (discovery_is_request(&datagram, size) && may_answer(beacon, asker.host)) {
            answer(beacon, &datagram, &asker);
        }
    }
}

Beacon *beacon_create(Address game, const Billboard *billboard, Error *error) {
    const ENetAddress address = {host_is_loopback(game.host) ? LOOPBACK_BROADCAST : ENET_HOST_ANY,
                                 DISCOVERY_PORT};
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (enet_socket_set_option(socket, ENET_SOCKOPT_REUSEADDR, 1) != 0 ||
        enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1) != 0 ||
        enet_socket_bind(socket, &address) != 0) {
        error_set(error, "cannot listen on UDP port %d: %s", DISCOVERY_PORT, strerror(errno));
        enet_socket_destroy(socket);
        return NULL;
    }
    Beacon *beacon = NEW(Beacon);
    beacon->game = game;
    secret_bytes((uint8_t *)&beacon->id, sizeof beacon->id);
    beacon->socket = socket;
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
    enet_socket_destroy(beacon->socket);
    free(beacon);
}

void beacon_update(Beacon *beacon, const Billboard *billboard) {
    lock_take(beacon->lock);
    beacon->billboard = *billboard;
    lock_release(beacon->lock);
}
