#include "server/relay/community_relay.h"

#include "server/relay/forwarder.h"
#include "server/relay/relay_limits.h"
#include "server/relay/relay_peers.h"

static const Seconds IDLE_TIMEOUT = 15; // of a lent port
static const Seconds FIND_TIMEOUT = 5;  // for a listed server to register, or to reach its port
static const Seconds ANNOUNCE_TIMEOUT = 1.5; // after which a new server is taken to be unreachable

struct CommunityRelay {
    CommunityRelaySetup setup;
    RelayPeers peers;
    Forwarder *forwarder;
    bool is_lent[RELAY_MAX_PORTS]; // by the port's place in the range
    int32_t next_place;            // ports take turns, so that late datagrams miss the next user
};

CommunityRelay *community_relay_create(const CommunityRelaySetup *setup) {
    CommunityRelay *relay = NEW(CommunityRelay);
    *relay =
        (CommunityRelay){*setup, {.sink = setup->sink}, .forwarder = forwarder_create(setup->bind)};
    return relay;
}

void community_relay_destroy(CommunityRelay *relay) {
    forwarder_destroy(relay->forwarder);
    free(relay->peers.list.items);
    free(relay);
}

static void on_register(CommunityRelay *relay, RelayPeer *server, const RelayMessage *message) {
    if (!message->is_community) {
        relay_peers_refuse(&relay->peers, server, "this is a community: use --community");
    } else if (!relay->setup.may_register(relay->setup.context, &server->info)) {
        relay_peers_refuse(&relay->peers, server, "the community does not list it");
    } else {
        relay_peers_register(&relay->peers, server);
        secure_random_bytes(server->token.bytes, sizeof server->token.bytes);
        relay_peers_send(&relay->peers, server,
                         &(RelayMessage){RELAY_REGISTERED, .token = server->token});
    }
}

// Its sender could be forged, so it must at least have the host that the connection has proved.
void community_relay_handle_control(void *context, Address from, const ControlDatagram *datagram) {
    const CommunityRelay *relay = context;
    for (int32_t i = 0; i < relay->peers.list.count && datagram->kind == CONTROL_DATAGRAM_ANNOUNCE;
         i++) {
        RelayPeer *server = &relay->peers.list.items[i];
        if (server->is_server && server->info.address.host == from.host &&
            tokens_equal(server->token, datagram->token)) {
            server->game = from;
        }
    }
}

static void introduce(const CommunityRelay *relay, const RelayPeer *player,
                      const RelayPeer *server) {
    // A server on the community's own machine is wherever the player has found the community.
    const bool is_here =
        host_is_loopback(server->game.host) && !host_is_loopback(player->info.address.host);
    relay_peers_send(&relay->peers, server,
                     &(RelayMessage){RELAY_PUNCH, .address = player->info.address});
    relay_peers_send(&relay->peers, player,
                     &(RelayMessage){RELAY_ROUTE, .address = {is_here ? 0 : server->game.host,
                                                              server->game.port}});
}

static bool is_within_shares(const CommunityRelay *relay, const RelayPeer *server, uint32_t asker) {
    int32_t of_server = 0;
    int32_t of_asker = 0;
    for (int32_t i = 0; i < relay->peers.list.count; i++) {
        const RelayPeer *other = &relay->peers.list.items[i];
        of_server += other->port != 0 && other->info.address.host == server->info.address.host;
        of_asker += other->port != 0 && other->lent_for == asker;
    }
    return of_server < RELAY_PORTS_PER_HOST && of_asker < RELAY_PORTS_PER_HOST;
}

static void lend_port(CommunityRelay *relay, RelayPeer *server, uint32_t asker) {
    const PortRange ports = relay->setup.ports;
    const int32_t count = ports.last - ports.first + 1;
    secure_random_bytes((uint8_t *)&server->keys, sizeof server->keys);
    const PublicPortSetup setup = {server->keys, .needs_ticket = true, relay->setup.rate};
    for (int32_t i = 0; i < count && server->port == 0; i++) {
        const int32_t place = relay->next_place;
        const uint16_t port = (uint16_t)(ports.first + place);
        relay->next_place = (place + 1) % count;
        if (!relay->is_lent[place] && forwarder_open(relay->forwarder, port, &setup)) {
            relay->is_lent[place] = true;
            server->port = port;
            server->lent_for = asker;
            relay_peers_send(
                &relay->peers, server,
                &(RelayMessage){RELAY_LEASE, .address.port = port, .keys = server->keys});
        }
    }
}

static void take_back_port(void *context, RelayPeer *server) {
    CommunityRelay *relay = context;
    if (server->port != 0) {
        forwarder_close(relay->forwarder, server->port);
        relay->is_lent[server->port - relay->setup.ports.first] = false;
        server->port = 0;
        server->is_carried = false;
    }
}

static void route_through_relay(CommunityRelay *relay, RelayPeer *player, RelayPeer *server,
                                Seconds now) {
    const uint32_t host = player->info.address.host;
    if (server->port == 0 && is_within_shares(relay, server, host)) {
        lend_port(relay, server, host);
    }
    server->lent_at = now;
    if (server->port == 0) {
        relay_peers_refuse(&relay->peers, player,
                           "the community's relay has no port free for it: try again later");
    } else if (server->is_carried) {
        player->is_waiting = false;
        relay_peers_send(&relay->peers, player,
                         &(RelayMessage){RELAY_ROUTE, .address.port = server->port,
                                         .is_relayed = true,
                                         .token = public_port_ticket(&server->keys, host)});
    }
}

// Answers the player if it can. A server that has just been listed needs a moment to get here.
static void try_to_route(CommunityRelay *relay, RelayPeer *player, Seconds now) {
    const RelayAccess access =
        relay->setup.access(relay->setup.context, &player->info, player->wanted);
    RelayPeer *server = relay_peers_find_server(&relay->peers, player->wanted);
    const bool may_go_direct = access == RELAY_ACCESS_DIRECT && !player->wants_relay;
    if (access == RELAY_ACCESS_NONE) {
        relay_peers_refuse(&relay->peers, player,
                           "that server is not listed any more, or not for you: choose another");
    } else if (now - player->asked_at > FIND_TIMEOUT) {
        relay_peers_refuse(&relay->peers, player,
                           "the server cannot reach the community's relay: ask whoever runs the "
                           "community to open its relay ports");
    } else if (server != NULL && may_go_direct && server->game.port != 0) {
        player->is_waiting = false;
        introduce(relay, player, server);
    } else if (server != NULL && (!may_go_direct || now - server->since > ANNOUNCE_TIMEOUT)) {
        route_through_relay(relay, player, server, now);
    }
}

DecodeResult community_relay_handle_event(CommunityRelay *relay, const TransportEvent *event) {
    RelayMessage message;
    RelayPeer *peer = relay_peers_handle_event(&relay->peers, event, &message);
    if (peer != NULL && message.kind == RELAY_REGISTER) {
        on_register(relay, peer, &message);
    } else if (peer != NULL) {
        peer->is_waiting = true;
        peer->wants_relay = message.is_relayed;
        peer->wanted = message.server;
        peer->asked_at = event->at;
        try_to_route(relay, peer, event->at);
    }
    return DECODED_URGENT;
}

static void update_lent_port(CommunityRelay *relay, RelayPeer *server, Seconds now) {
    const PortStatus status = forwarder_status(relay->forwarder, server->port);
    if (status.is_bound && !server->is_carried) {
        server->is_carried = true;
        relay_peers_send(&relay->peers, server, &(RelayMessage){.kind = RELAY_CARRYING});
    }
    if (now - MAX(status.player_heard_at, server->lent_at) > IDLE_TIMEOUT) {
        take_back_port(relay, server);
        relay_peers_send(&relay->peers, server, &(RelayMessage){.kind = RELAY_RELEASE});
    }
}

void community_relay_update(CommunityRelay *relay, Seconds now) {
    relay_peers_update(&relay->peers, now, take_back_port, relay);
    for (int32_t i = 0; i < relay->peers.list.count; i++) {
        if (relay->peers.list.items[i].port != 0) {
            update_lent_port(relay, &relay->peers.list.items[i], now);
        }
    }
    for (int32_t i = 0; i < relay->peers.list.count; i++) {
        RelayPeer *peer = &relay->peers.list.items[i];
        if (peer->is_waiting && !peer->has_ended) {
            try_to_route(relay, peer, now);
        }
    }
}

void community_relay_drop_server(CommunityRelay *relay, PublicKey server, const char *reason) {
    RelayPeer *peer = relay_peers_find_server(&relay->peers, server);
    if (peer != NULL) {
        relay_peers_refuse(&relay->peers, peer, reason);
    }
}
