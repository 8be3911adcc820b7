#include "server/relay/forwarder.h"

#include "server/relay/relay_limits.h"
#include "shared/base/clock.h"
#include "shared/base/thread.h"
#include "shared/net/transport/identity.h"
#include "shared/net/transport/transport_config.h"

#include <math.h>

enum { MAX_READS = 64 }; // of one port in its turn, so that a flood there delays no other
_Static_assert((int)RELAY_MAX_PORTS <= (int)MAX_WAITED_SOCKETS, "one wait covers them all");

typedef struct {
    uint16_t number;
    ENetSocket socket;
    bool is_open; // if not, the thread is yet to remove it
    PublicPort rules;
} Port;

struct Forwarder {
    uint32_t bind;
    Thread *thread;
    Wakeup *wakeup;
    Mutex *lock;      // guards the rest
    LIST(Port) ports; // only the thread removes any
    ConnectLimiter joins;
    bool stopping;
};

static void forward_datagrams(Forwarder *forwarder, Port *port) {
    const Socket socket = socket_from_enet(port->socket);
    const Seconds now = clock_now();
    RelayedDatagram datagram;
    for (int32_t i = 0; i < MAX_READS && port->is_open; i++) {
        const int32_t size =
            socket_receive(socket, datagram.data, sizeof datagram.data, &datagram.origin);
        if (size < 0) {
            return;
        }
        datagram.size = (size_t)size;
        if (public_port_forward(&port->rules, &forwarder->joins, &datagram, now)) {
            socket_reply(socket, datagram.data, datagram.size, &datagram.origin);
        }
    }
}

static void remove_closed_ports(Forwarder *forwarder) {
    for (int32_t i = forwarder->ports.count - 1; i >= 0; i--) {
        Port *port = &forwarder->ports.items[i];
        if (!port->is_open || forwarder->stopping) {
            enet_socket_destroy(port->socket);
            free(port->rules.players.items);
            *port = forwarder->ports.items[--forwarder->ports.count];
        }
    }
}

static void run(void *context) {
    Forwarder *forwarder = context;
    Socket sockets[RELAY_MAX_PORTS];
    bool readable[RELAY_MAX_PORTS];
    int32_t count = 0;
    for (bool stopping = false; !stopping;) {
        wakeup_wait_any(forwarder->wakeup, sockets, readable, count, HUGE_VAL);
        mutex_lock(forwarder->lock);
        for (int32_t i = 0; i < count; i++) {
            if (readable[i]) {
                forward_datagrams(forwarder, &forwarder->ports.items[i]);
            }
        }
        remove_closed_ports(forwarder);
        for (count = 0; count < forwarder->ports.count; count++) {
            sockets[count] = socket_from_enet(forwarder->ports.items[count].socket);
        }
        stopping = forwarder->stopping;
        mutex_unlock(forwarder->lock);
    }
}

Forwarder *forwarder_create(uint32_t bind) {
    Forwarder *forwarder = NEW(Forwarder);
    forwarder->bind = bind;
    secure_random_bytes((uint8_t *)&forwarder->joins.salt, sizeof forwarder->joins.salt);
    forwarder->wakeup = wakeup_create();
    forwarder->lock = mutex_create();
    forwarder->thread = thread_start("relay", run, forwarder);
    return forwarder;
}

void forwarder_destroy(Forwarder *forwarder) {
    mutex_lock(forwarder->lock);
    forwarder->stopping = true;
    mutex_unlock(forwarder->lock);
    wakeup_signal(forwarder->wakeup);
    thread_join(forwarder->thread);
    mutex_destroy(forwarder->lock);
    wakeup_destroy(forwarder->wakeup);
    free(forwarder->ports.items);
    free(forwarder);
}

static Port *find(const Forwarder *forwarder, uint16_t number) {
    for (int32_t i = 0; i < forwarder->ports.count; i++) {
        if (forwarder->ports.items[i].number == number) {
            return &forwarder->ports.items[i];
        }
    }
    return NULL;
}

static Port *add(Forwarder *forwarder, uint16_t number) {
    const ENetSocket socket =
        transport_open_socket((Address){forwarder->bind, number}, PORT_EXCLUSIVE);
    if (socket == ENET_SOCKET_NULL) {
        return NULL;
    }
    socket_enable_origins(socket_from_enet(socket));
    assert(forwarder->ports.count < RELAY_MAX_PORTS);
    Port *port = LIST_ADD(forwarder->ports);
    *port = (Port){number, .socket = socket};
    return port;
}

bool forwarder_open(Forwarder *forwarder, uint16_t number, const PublicPortSetup *setup) {
    mutex_lock(forwarder->lock);
    Port *port = find(forwarder, number);
    port = port != NULL ? port : add(forwarder, number);
    if (port != NULL && !(port->is_open && secrets_equal(&port->rules.setup.keys, &setup->keys,
                                                         sizeof setup->keys))) {
        free(port->rules.players.items);
        port->rules = public_port_make(setup);
        port->is_open = true;
    }
    mutex_unlock(forwarder->lock);
    wakeup_signal(forwarder->wakeup);
    return port != NULL;
}

void forwarder_close(Forwarder *forwarder, uint16_t number) {
    mutex_lock(forwarder->lock);
    Port *port = find(forwarder, number);
    if (port != NULL) {
        port->is_open = false;
    }
    mutex_unlock(forwarder->lock);
    wakeup_signal(forwarder->wakeup);
}

PortStatus forwarder_status(Forwarder *forwarder, uint16_t number) {
    mutex_lock(forwarder->lock);
    const Port *port = find(forwarder, number);
    const PortStatus status =
        port != NULL && port->is_open
            ? (PortStatus){port->rules.server.address.port != 0, port->rules.player_heard_at}
            : (PortStatus){0};
    mutex_unlock(forwarder->lock);
    return status;
}
