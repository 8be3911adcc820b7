#include "shared/net/discovery/lan_responder.h"

#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/net_interfaces.h"
#include "shared/base/rate_limiter.h"
#include "shared/base/socket.h"
#include "shared/base/thread.h"
#include "shared/net/discovery/discovery_format.h"
#include "shared/net/transport/identity.h"
#include "shared/net/transport/transport_config.h"

#include <errno.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum { SOURCE_BUCKETS = 256, MAX_SOCKETS = 3 };

struct LanResponder {
    Address game;
    uint32_t id;
    int32_t interface; // the one that has a bound server's address
    int32_t socket_count;
    Socket sockets[MAX_SOCKETS];
    uint32_t hosts[MAX_SOCKETS]; // the addresses that they are bound to
    Thread *thread;
    Wakeup *wakeup;
    atomic_bool stopping;
    RateLimiter warnings, overall, by_source[SOURCE_BUCKETS];
    Mutex *lock; // guards `info`
    ServerInfo info;
};

static bool may_answer(LanResponder *responder, uint32_t source) {
    const Seconds now = clock_now();
    RateLimiter *bucket =
        &responder
             ->by_source[(source ^ source >> 8 ^ source >> 16 ^ source >> 24) % SOURCE_BUCKETS];
    return (host_is_loopback(source) || rate_limiter_allow(bucket, now, 0.1, 20)) &&
           rate_limiter_allow(&responder->overall, now, 0.002, 200);
}

static void answer(LanResponder *responder, DiscoveryDatagram *datagram, DatagramOrigin origin) {
    mutex_lock(responder->lock);
    const int32_t size =
        discovery_write_reply(datagram, responder->id, responder->game, &responder->info);
    mutex_unlock(responder->lock);
    if (responder->game.host != ENET_HOST_ANY) {
        origin.local = responder->game.host;
    }
    if (size > 0 && !socket_reply(responder->sockets[0], datagram, (size_t)size, &origin)) {
        const int cause = errno;
        if (rate_limiter_allow(&responder->warnings, clock_now(), 60, 1)) {
            log_warning("cannot answer a LAN search from %s: %s", host_text(origin.sender).text,
                        strerror(cause));
        }
    }
}

static void receive_request(LanResponder *responder, int32_t index) {
    DiscoveryDatagram datagram;
    DatagramOrigin origin;
    const int32_t size =
        socket_receive(responder->sockets[index], &datagram, sizeof datagram, &origin);
    // 255.255.255.255 is every network's broadcast address.
    const bool is_elsewhere =
        responder->hosts[index] == ENET_HOST_BROADCAST && origin.interface != responder->interface;
    if (discovery_is_request(&datagram, size) && !is_elsewhere &&
        may_answer(responder, origin.sender)) {
        answer(responder, &datagram, origin);
    }
}

static void run(void *context) {
    LanResponder *responder = context;
    while (!responder->stopping) {
        wakeup_wait_any(responder->wakeup, responder->sockets, NULL, responder->socket_count,
                        HUGE_VAL);
        for (int32_t i = 0; i < responder->socket_count; i++) {
            receive_request(responder, i);
        }
    }
}

static bool listen_on(LanResponder *responder, uint32_t host, Error *error) {
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    responder->hosts[responder->socket_count] = host;
    responder->sockets[responder->socket_count++] = socket_from_enet(socket);
    return (socket != ENET_SOCKET_NULL &&
            enet_socket_set_option(socket, ENET_SOCKOPT_REUSEADDR, 1) == 0 &&
            socket_enable_origins(socket_from_enet(socket)) &&
            enet_socket_bind(socket, &(ENetAddress){host, DISCOVERY_PORT}) == 0) ||
           FAIL(error, "cannot listen on UDP port %d: %s", DISCOVERY_PORT, strerror(errno));
}

// A socket that is bound to an address gets no broadcasts, so those need sockets of their own.
static bool listen_for_broadcasts(LanResponder *responder, Error *error) {
    const uint32_t host = responder->game.host;
    if (host_is_loopback(host)) {
        return listen_on(responder, LOOPBACK_BROADCAST, error);
    }
    NetInterface interfaces[MAX_INTERFACES];
    for (int32_t i = net_interfaces_list(interfaces) - 1; i >= 0; i--) {
        if (interfaces[i].address == host) {
            responder->interface = interfaces[i].index;
            // A network of one or two addresses has no broadcast address.
            const bool has_broadcast = ENET_NET_TO_HOST_32(~interfaces[i].mask) > 1;
            return listen_on(responder, ENET_HOST_BROADCAST, error) &&
                   (!has_broadcast || listen_on(responder, interfaces[i].broadcast, error));
        }
    }
    return FAIL(error, "no interface that is up has the address %s", host_text(host).text);
}

static void release(LanResponder *responder) {
    for (int32_t i = 0; i < responder->socket_count; i++) {
        enet_socket_destroy(socket_to_enet(responder->sockets[i]));
    }
    free(responder);
}

LanResponder *lan_responder_create(Address game, const ServerInfo *info, Error *error) {
    LanResponder *responder = NEW(LanResponder);
    responder->game = game;
    if (!listen_on(responder, game.host, error) ||
        (game.host != ENET_HOST_ANY && !listen_for_broadcasts(responder, error))) {
        release(responder);
        return NULL;
    }
    secure_random_bytes((uint8_t *)&responder->id, sizeof responder->id);
    responder->info = *info;
    responder->lock = mutex_create();
    responder->wakeup = wakeup_create();
    responder->thread = thread_start("lan responder", run, responder);
    return responder;
}

void lan_responder_destroy(LanResponder *responder) {
    if (responder == NULL) {
        return;
    }
    responder->stopping = true;
    wakeup_signal(responder->wakeup);
    thread_join(responder->thread);
    wakeup_destroy(responder->wakeup);
    mutex_destroy(responder->lock);
    release(responder);
}

void lan_responder_update(LanResponder *responder, const ServerInfo *info) {
    mutex_lock(responder->lock);
    responder->info = *info;
    mutex_unlock(responder->lock);
}
