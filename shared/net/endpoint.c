#include "net/endpoint.h"

#include "base/log.h"
#include "base/text.h"
#include "net/handshake.h"

#include <enet/enet.h>
#include <errno.h>
#include <string.h>

enum {
    SERVER_SLOTS = MAX_PLAYERS + 64, // the spare ones let a full server say so
    SLOT_BITS = 12,
    CHANNELS = 2,
    SILENCE_MS = 6000,
    SOCKET_BUFFER = 4 << 20,
    MOST_WAITING = 256 << 10,
    MOST_EVENTS_A_POLL = 4096,
    ON_PURPOSE = 1, // goes with a disconnect, since ENet gives 0 for a timeout
};

static const Seconds HANDSHAKE_TIME = 5;

typedef enum { SLOT_FREE, SLOT_GREETING, SLOT_OPEN, SLOT_CLOSING } SlotState;

typedef struct {
    SlotState state;
    PeerId id;
    Seconds since;
} Slot;

struct Endpoint {
    ENetHost *host;
    bool dialled;
    uint32_t connections;
    int32_t slots_in_use;
    Traffic traffic;
    Slot slots[]; // beside ENet's peers
};

// What one poll delivers to.
typedef struct {
    Endpoint *endpoint;
    ArrivalHandler *handle;
    void *context;
    Arrival arrival;
} Poll;

static Endpoint *create(const ENetAddress *address, size_t slots) {
    ENetHost *host = enet_host_create(address, slots, CHANNELS, 0, 0);
    if (host == NULL) {
        return NULL;
    }
    host->maximumPacketSize = (size_t)2 * MAX_PACKET;
    host->maximumWaitingData = MOST_WAITING;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER);
    Endpoint *endpoint = memory_new(1, sizeof(Endpoint) + slots * sizeof(Slot));
    endpoint->host = host;
    return endpoint;
}

Endpoint *endpoint_listen(const char *bind, uint16_t port, Error *error) {
    ENetAddress address = {.host = ENET_HOST_ANY, .port = port};
    if (bind != NULL && enet_address_set_host(&address, bind) != 0) {
        error_set(error, "cannot listen on \"%s\": it is not an IPv4 address or a known name",
                  bind);
        return NULL;
    }
    Endpoint *endpoint = create(&address, SERVER_SLOTS);
    if (endpoint == NULL) {
        error_set(error, "cannot listen on UDP port %d of %s: %s", port,
                  bind != NULL ? bind : "this machine",
                  errno == EADDRINUSE ? "the port is already in use" : strerror(errno));
    }
    return endpoint;
}

static Slot *slot_of(Endpoint *endpoint, const ENetPeer *peer) {
    return &endpoint->slots[peer - endpoint->host->peers];
}

static void claim_slot(Endpoint *endpoint, const ENetPeer *peer, Seconds now) {
    const PeerId id = ++endpoint->connections << SLOT_BITS | (PeerId)(peer - endpoint->host->peers);
    *slot_of(endpoint, peer) = (Slot){SLOT_GREETING, id, now};
    endpoint->slots_in_use++;
}

static void free_slot(Endpoint *endpoint, const ENetPeer *peer) {
    endpoint->slots_in_use -= slot_of(endpoint, peer)->state != SLOT_FREE;
    slot_of(endpoint, peer)->state = SLOT_FREE;
}

Endpoint *endpoint_dial(Address server, Seconds now, Error *error) {
    Endpoint *endpoint = create(NULL, 1);
    if (endpoint == NULL) {
        error_set(error, "cannot open a socket: %s", strerror(errno));
        return NULL;
    }
    endpoint->dialled = true;
    const ENetAddress address = {server.host, server.port};
    claim_slot(endpoint, enet_host_connect(endpoint->host, &address, CHANNELS, 0), now);
    return endpoint;
}

void endpoint_destroy(Endpoint *endpoint) {
    enet_host_flush(endpoint->host);
    for (size_t i = 0; i < endpoint->host->peerCount; i++) {
        enet_peer_disconnect_now(&endpoint->host->peers[i], ON_PURPOSE);
    }
    enet_host_destroy(endpoint->host);
    free(endpoint);
}

static void transmit(Endpoint *endpoint, ENetPeer *peer, const Packet *packet) {
    const bool loose = packet->delivery == DELIVERY_LOOSE;
    ENetPacket *copy =
        enet_packet_create(packet->data, (size_t)packet->size,
                           loose ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE);
    if (copy != NULL && enet_peer_send(peer, 0, copy) != 0) {
        enet_packet_destroy(copy);
    }
    if (packet->delivery == DELIVERY_LAST) {
        slot_of(endpoint, peer)->state = SLOT_CLOSING;
        enet_peer_disconnect_later(peer, ON_PURPOSE);
    }
}

static void send_to(void *context, PeerId id, const Packet *packet) {
    Endpoint *endpoint = context;
    const size_t index = id % (1U << SLOT_BITS);
    if (index < endpoint->host->peerCount && endpoint->slots[index].id == id &&
        endpoint->slots[index].state == SLOT_OPEN) {
        transmit(endpoint, &endpoint->host->peers[index], packet);
    }
}

Outlet endpoint_outlet(Endpoint *endpoint) {
    return (Outlet){send_to, endpoint};
}

static AddressText address_of(const ENetPeer *peer) {
    return address_text((Address){peer->address.host, peer->address.port});
}

static void deliver(Poll *poll, const ENetPeer *peer) {
    poll->arrival.peer = slot_of(poll->endpoint, peer)->id;
    poll->arrival.round_trip = peer->roundTripTime / 1000.0;
    poll->handle(poll->context, &poll->arrival);
}

// Tells whoever knows of the connection that it is over.
static void report_end(Poll *poll, const ENetPeer *peer, const char *reason) {
    Slot *slot = slot_of(poll->endpoint, peer);
    const bool known =
        slot->state == SLOT_OPEN || (slot->state == SLOT_GREETING && poll->endpoint->dialled);
    slot->state = SLOT_CLOSING;
    if (known) {
        Message *message = &poll->arrival.message;
        message->kind = MESSAGE_GOODBYE;
        text_copy(message->goodbye.reason, sizeof message->goodbye.reason, reason);
        deliver(poll, peer);
    }
}

static void send_hello(Endpoint *endpoint, ENetPeer *peer) {
    Packet hello;
    handshake_write(PROTOCOL_VERSION, &hello);
    transmit(endpoint, peer, &hello);
}

static void on_connect(Poll *poll, ENetPeer *peer) {
    // Without this, ENet silently drops loose packets whenever the round trip rises.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, 2, 0);
    enet_peer_timeout(peer, 0, SILENCE_MS, SILENCE_MS);
    if (poll->endpoint->dialled) {
        send_hello(poll->endpoint, peer);
    } else {
        free_slot(poll->endpoint, peer);
        claim_slot(poll->endpoint, peer, poll->arrival.at);
    }
}

static void on_hello(Poll *poll, ENetPeer *peer, const ENetPacket *packet) {
    Endpoint *endpoint = poll->endpoint;
    if (!endpoint->dialled) {
        send_hello(endpoint, peer);
    }
    Error error;
    if (!handshake_check(packet->data, (int32_t)packet->dataLength,
                         endpoint->dialled ? "the server" : "the client", &error)) {
        if (!endpoint->dialled) {
            log_warning("refused %s: %s", address_of(peer).text, error.text);
        }
        report_end(poll, peer, error.text);
        enet_peer_disconnect_later(peer, ON_PURPOSE);
        return;
    }
    slot_of(endpoint, peer)->state = SLOT_OPEN;
    Message *message = &poll->arrival.message;
    message->kind = MESSAGE_CONNECTED;
    text_copy(message->connected.address, sizeof message->connected.address, address_of(peer).text);
    deliver(poll, peer);
}

static void on_message(Poll *poll, ENetPeer *peer, const ENetPacket *packet) {
    Message *message = &poll->arrival.message;
    if (!message_decode(packet->data, (int32_t)packet->dataLength, message)) {
        report_end(poll, peer, "it sent a malformed message");
        enet_peer_disconnect(peer, ON_PURPOSE);
        return;
    }
    if (message->kind == MESSAGE_GOODBYE) {
        slot_of(poll->endpoint, peer)->state = SLOT_CLOSING;
    }
    deliver(poll, peer);
}

static void on_event(Poll *poll, const ENetEvent *event) {
    const SlotState state = slot_of(poll->endpoint, event->peer)->state;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        on_connect(poll, event->peer);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        report_end(poll, event->peer,
                   event->data == ON_PURPOSE
                       ? "the other side closed the connection"
                       : "the connection was lost: the other side stopped answering");
        free_slot(poll->endpoint, event->peer);
    } else {
        if (state == SLOT_GREETING) {
            on_hello(poll, event->peer, event->packet);
        } else if (state == SLOT_OPEN) {
            on_message(poll, event->peer, event->packet);
        }
        enet_packet_destroy(event->packet);
    }
}

static void expire_handshakes(Poll *poll) {
    Endpoint *endpoint = poll->endpoint;
    for (size_t i = 0; i < endpoint->host->peerCount; i++) {
        const Slot *slot = &endpoint->slots[i];
        if (slot->state == SLOT_GREETING && poll->arrival.at - slot->since > HANDSHAKE_TIME) {
            ENetPeer *peer = &endpoint->host->peers[i];
            report_end(poll, peer, "no answer: is a server running there, and its UDP port open?");
            enet_peer_disconnect_now(peer, ON_PURPOSE);
            free_slot(endpoint, peer);
        }
    }
}

static void count_traffic(Endpoint *endpoint) {
    ENetHost *host = endpoint->host;
    endpoint->traffic.sent += host->totalSentData;
    endpoint->traffic.received += host->totalReceivedData;
    host->totalSentData = host->totalReceivedData = 0;
}

void endpoint_poll(Endpoint *endpoint, Seconds now, ArrivalHandler *handle, void *context) {
    Poll poll = {endpoint, handle, context, .arrival.at = now};
    ENetEvent event;
    // The bound keeps a flood from holding up what is to be sent. A failed service is not fatal:
    // anyone's oversized datagram causes one.
    for (int32_t i = 0; i < MOST_EVENTS_A_POLL && enet_host_service(endpoint->host, &event, 0) > 0;
         i++) {
        on_event(&poll, &event);
    }
    expire_handshakes(&poll);
    count_traffic(endpoint);
}

Seconds endpoint_patience(const Endpoint *endpoint) {
    return endpoint->slots_in_use > 0 ? 0.05 : 0.5;
}

bool endpoint_is_closing(const Endpoint *endpoint) {
    for (size_t i = 0; i < endpoint->host->peerCount; i++) {
        if (endpoint->host->peers[i].state == ENET_PEER_STATE_DISCONNECT_LATER) {
            return true;
        }
    }
    return false;
}

void endpoint_flush(Endpoint *endpoint) {
    enet_host_flush(endpoint->host);
}

int endpoint_socket(const Endpoint *endpoint) {
    return endpoint->host->socket;
}

uint16_t endpoint_port(const Endpoint *endpoint) {
    return endpoint->host->address.port;
}

Traffic endpoint_traffic(const Endpoint *endpoint) {
    return endpoint->traffic;
}
