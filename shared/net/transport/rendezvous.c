#include "shared/net/transport/rendezvous.h"

#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/net/transport/relay_message.h"

static const Seconds DIRECT_TIMEOUT = 1; // for the server's first answer
static const Seconds TIMEOUT = 15;

typedef enum { ASKING, TRYING_DIRECT, ASKING_FOR_RELAY, TRYING_RELAY, JOINED, FAILED } State;

struct Rendezvous {
    Endpoint *endpoint;
    Address community;
    PublicKey community_key, server_key;
    State state;
    PeerId community_peer, server_peer; // 0 for none
    RelayMessage route;
    bool has_new_route;
    Seconds now, direct_deadline, deadline;
    TransportHandler *handle; // during a poll
    void *context;
};

Rendezvous *rendezvous_create(Endpoint *endpoint, Address community, PublicKey community_key,
                              PublicKey server_key, Seconds now) {
    Rendezvous *rendezvous = NEW(Rendezvous);
    *rendezvous = (Rendezvous){endpoint,
                               community,
                               community_key,
                               server_key,
                               ASKING,
                               endpoint_dial(endpoint, community, SERVICE_RELAY, now),
                               .deadline = now + TIMEOUT};
    return rendezvous;
}

void rendezvous_destroy(Rendezvous *rendezvous) {
    free(rendezvous);
}

static void fail(Rendezvous *rendezvous, TransportEventKind kind, const char *reason) {
    rendezvous->state = FAILED;
    rendezvous->handle(rendezvous->context,
                       &(TransportEvent){kind, .at = rendezvous->now, .reason = reason});
}

static void ask(Rendezvous *rendezvous, State state) {
    rendezvous->state = state;
    relay_message_send(endpoint_sink(rendezvous->endpoint), rendezvous->community_peer,
                       &(RelayMessage){RELAY_FIND, .server = rendezvous->server_key,
                                       .is_relayed = state == ASKING_FOR_RELAY});
}

static void on_community_packet(Rendezvous *rendezvous, const Packet *packet) {
    RelayMessage message;
    if (!relay_message_decode(packet, &message)) {
        fail(rendezvous, TRANSPORT_CLOSED, "the community sent a malformed message");
    } else if (message.kind == RELAY_REFUSED) {
        fail(rendezvous, TRANSPORT_CLOSED, message.reason);
    } else if (message.kind == RELAY_ROUTE &&
               (rendezvous->state == ASKING || rendezvous->state == ASKING_FOR_RELAY)) {
        rendezvous->route = message;
        rendezvous->has_new_route = true;
    }
}

static void on_community_event(Rendezvous *rendezvous, const TransportEvent *event) {
    if (event->kind == TRANSPORT_PACKET) {
        on_community_packet(rendezvous, event->packet);
    } else if (event->kind != TRANSPORT_CONNECTED) {
        Error error;
        error_set(&error, "cannot ask the community for the way: %s", event->reason);
        fail(rendezvous, event->kind, error.text);
    } else if (keys_equal(event->peer_info->key, rendezvous->community_key)) {
        ask(rendezvous, ASKING);
    } else {
        fail(rendezvous, TRANSPORT_CLOSED, "the community's key has changed");
    }
}

static DecodeResult on_server_event(Rendezvous *rendezvous, const TransportEvent *event) {
    const bool is_connected = event->kind == TRANSPORT_CONNECTED;
    if (is_connected && keys_equal(event->peer_info->key, rendezvous->server_key)) {
        log_info(rendezvous->state == TRYING_DIRECT ? "joined directly"
                                                    : "joined through the relay");
        rendezvous->state = JOINED;
        return rendezvous->handle(rendezvous->context, event);
    }
    if (rendezvous->state == TRYING_DIRECT) {
        ask(rendezvous, ASKING_FOR_RELAY);
    } else if (rendezvous->state == TRYING_RELAY) {
        fail(rendezvous, is_connected ? TRANSPORT_CLOSED : event->kind,
             is_connected ? "another server answered in its place" : event->reason);
    }
    return DECODED_URGENT;
}

static DecodeResult on_event(void *context, const TransportEvent *event) {
    Rendezvous *rendezvous = context;
    if (event->peer == rendezvous->server_peer && rendezvous->state != FAILED) {
        return rendezvous->state == JOINED ? rendezvous->handle(rendezvous->context, event)
                                           : on_server_event(rendezvous, event);
    }
    if (event->peer == rendezvous->community_peer && rendezvous->state < JOINED) {
        on_community_event(rendezvous, event);
    }
    return DECODED_URGENT;
}

static void hang_up(const Rendezvous *rendezvous, PeerId *peer) {
    if (*peer != 0) {
        endpoint_hang_up(rendezvous->endpoint, *peer);
        *peer = 0;
    }
}

static void try_route(Rendezvous *rendezvous) {
    const RelayMessage *route = &rendezvous->route;
    const Address address = {route->address.host != 0 ? route->address.host
                                                      : rendezvous->community.host,
                             route->address.port};
    rendezvous->has_new_route = false;
    rendezvous->state = route->is_relayed ? TRYING_RELAY : TRYING_DIRECT;
    rendezvous->direct_deadline = rendezvous->now + DIRECT_TIMEOUT;
    endpoint_set_ticket(rendezvous->endpoint, route->token);
    rendezvous->server_peer =
        endpoint_dial(rendezvous->endpoint, address, SERVICE_GAME, rendezvous->now);
}

// Connections are opened and closed here, and not while ENet dispatches their events.
static void advance(Rendezvous *rendezvous) {
    if (rendezvous->state < JOINED && rendezvous->now > rendezvous->deadline) {
        fail(rendezvous, TRANSPORT_LOST, "the community did not find a way to the server in time");
    }
    if (rendezvous->state == TRYING_DIRECT && rendezvous->now > rendezvous->direct_deadline &&
        !endpoint_has_answer(rendezvous->endpoint, rendezvous->server_peer)) {
        ask(rendezvous, ASKING_FOR_RELAY);
    }
    if (rendezvous->state == ASKING_FOR_RELAY || rendezvous->state == FAILED) {
        hang_up(rendezvous, &rendezvous->server_peer);
    }
    if (rendezvous->state >= JOINED) {
        hang_up(rendezvous, &rendezvous->community_peer);
    } else if (rendezvous->has_new_route) {
        try_route(rendezvous);
    }
}

void rendezvous_poll(Rendezvous *rendezvous, Seconds now, TransportHandler *handle, void *context) {
    rendezvous->now = now;
    rendezvous->handle = handle;
    rendezvous->context = context;
    endpoint_poll(rendezvous->endpoint, now, on_event, rendezvous);
    advance(rendezvous);
    endpoint_flush(rendezvous->endpoint);
}
