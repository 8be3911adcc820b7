#include "tests/lab/link_relay.h"

#include "shared/base/clock.h"
#include "shared/base/signals.h"
#include "shared/base/thread.h"
#include "shared/net/transport/transport_config.h"

#include <enet/enet.h>
#include <errno.h>
#include <math.h>
#include <string.h>

enum { MAX_ROUTES = 1000, DATAGRAM_SIZE = 65536, SOCKET_BUFFER = 4 << 20 };

// The server tells clients apart by their ports, so each gets a socket of its own toward it.
typedef struct {
    ENetAddress client;
    Seconds last_heard;
} Route;

struct LinkRelay {
    ENetAddress server, address;
    LinkQuality quality;
    Random random;
    int32_t route_count;
    Route routes[MAX_ROUTES];
    Socket sockets[1 + MAX_ROUTES]; // the one that listens, then one for each route
    DelayLine upward, downward;
};

static ENetSocket open_socket(const ENetAddress *address) {
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL) {
        return socket;
    }
    if (address != NULL && enet_socket_bind(socket, address) != 0) {
        const int cause = errno;
        enet_socket_destroy(socket);
        errno = cause;
        return ENET_SOCKET_NULL;
    }
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER);
    return socket;
}

LinkRelay *link_relay_create(uint16_t port, Address server, LinkQuality quality, uint32_t seed,
                             Error *error) {
    ENetAddress address = {.port = port};
    enet_address_set_host_ip(&address, "127.0.0.1");
    const ENetSocket socket = open_socket(&address);
    if (socket == ENET_SOCKET_NULL) {
        error_set(error, "cannot listen on UDP port %d: %s", port, strerror(errno));
        return NULL;
    }
    LinkRelay *relay = NEW(LinkRelay);
    relay->server = (ENetAddress){server.host, server.port};
    relay->quality = quality;
    relay->random.seed = seed;
    relay->sockets[0] = socket_from_enet(socket);
    enet_socket_get_address(socket, &relay->address);
    return relay;
}

void link_relay_destroy(LinkRelay *relay) {
    for (int32_t i = 0; i <= relay->route_count; i++) {
        enet_socket_destroy(socket_to_enet(relay->sockets[i]));
    }
    delay_line_release(&relay->upward);
    delay_line_release(&relay->downward);
    free(relay);
}

Address link_relay_address(const LinkRelay *relay) {
    return (Address){relay->address.host, relay->address.port};
}

// When all routes are taken, a new client replaces the one that has been silent longest.
static int32_t route_for(LinkRelay *relay, ENetAddress client, Seconds now) {
    int32_t route = 0;
    for (int32_t i = 0; i < relay->route_count; i++) {
        if (relay->routes[i].client.host == client.host &&
            relay->routes[i].client.port == client.port) {
            relay->routes[i].last_heard = now;
            return i;
        }
        route = relay->routes[i].last_heard < relay->routes[route].last_heard ? i : route;
    }
    if (relay->route_count < MAX_ROUTES) {
        route = relay->route_count++;
    } else {
        enet_socket_destroy(socket_to_enet(relay->sockets[1 + route]));
    }
    relay->routes[route] = (Route){client, now};
    relay->sockets[1 + route] = socket_from_enet(open_socket(NULL));
    return route;
}

static void receive_all(LinkRelay *relay, int32_t socket_index, Seconds now) {
    uint8_t data[DATAGRAM_SIZE];
    ENetBuffer buffer = {.data = data, .dataLength = sizeof data};
    ENetAddress sender;
    for (int size = 0; (size = enet_socket_receive(socket_to_enet(relay->sockets[socket_index]),
                                                   &sender, &buffer, 1)) > 0;) {
        const bool upward = socket_index == 0;
        const int32_t route = upward ? route_for(relay, sender, now) : socket_index - 1;
        Seconds delay = 0;
        if (link_quality_roll(relay->quality, &relay->random, &delay)) {
            delay_line_add(upward ? &relay->upward : &relay->downward, now + delay, route, data,
                           size);
        }
    }
}

static void send_due(LinkRelay *relay, bool upward, Seconds now) {
    DelayedPacket packet;
    while (delay_line_take(upward ? &relay->upward : &relay->downward, now, &packet)) {
        const ENetBuffer buffer = {.data = packet.data, .dataLength = (size_t)packet.size};
        enet_socket_send(socket_to_enet(relay->sockets[upward ? 1 + packet.route : 0]),
                         upward ? &relay->server : &relay->routes[packet.route].client, &buffer, 1);
        free(packet.data);
    }
}

void link_relay_run(LinkRelay *relay, Seconds end) {
    bool readable[1 + MAX_ROUTES];
    for (Seconds now = clock_now(); now < end && !signals_want_stop();) {
        const Seconds next =
            fmin(delay_line_next(&relay->upward), delay_line_next(&relay->downward));
        const int32_t count = 1 + relay->route_count;
        wait_for_sockets(relay->sockets, readable, count, fmin(next, end));
        now = clock_now();
        for (int32_t i = 0; i < count; i++) {
            if (readable[i]) {
                receive_all(relay, i, now);
            }
        }
        send_due(relay, true, now);
        send_due(relay, false, now);
    }
}
