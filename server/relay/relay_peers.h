// The connections to a relay of either kind: their limits, their messages and their end.
#pragma once

#include "shared/base/memory.h"
#include "shared/base/rate_limiter.h"
#include "shared/net/transport/relay_message.h"
#include "shared/net/transport/transport_event.h"

typedef struct {
    PeerId id;
    PeerInfo info;
    Seconds since;
    int32_t messages;
    bool is_server; // it has registered; until then it is a visitor, and may not stay long
    bool has_ended;

    // For a server.
    uint16_t port; // 0 while it has none
    TunnelKeys keys;
    bool is_carried;   // it has been told that its tunnel works
    Token token;       // the rest is for a community's relay
    Address game;      // its game port's public address, or zero
    Seconds lent_at;   // when a player last asked for its port
    uint32_t lent_for; // the host of the player who asked first

    // For a player, whose request may have to wait for the server.
    bool is_waiting, wants_relay;
    PublicKey wanted;
    Seconds asked_at;
} RelayPeer;

// Set `sink`, and zero the rest. Release it with free(peers.list.items). A pointer to a peer lasts
// until the next event or update.
typedef struct {
    PacketSink sink;
    LIST(RelayPeer) list;
} RelayPeers;

// Keeps the list. Gives the peer that has sent `message`, if the event is a message to act on.
RelayPeer *relay_peers_handle_event(RelayPeers *peers, const TransportEvent *event,
                                    RelayMessage *message);

// Refuses visitors who have stayed too long. Then calls `on_end` for each peer that has ended, and
// removes it.
void relay_peers_update(RelayPeers *peers, Seconds now,
                        void (*on_end)(void *context, RelayPeer *peer), void *context);

RelayPeer *relay_peers_find(const RelayPeers *peers, PeerId id);
RelayPeer *relay_peers_find_server(const RelayPeers *peers, PublicKey key);

// Makes it a server, in place of an earlier connection with its key. That one keeps its `port`.
void relay_peers_register(RelayPeers *peers, RelayPeer *peer);

void relay_peers_send(const RelayPeers *peers, const RelayPeer *peer, const RelayMessage *message);

// Tells it why, and closes the connection.
void relay_peers_refuse(const RelayPeers *peers, RelayPeer *peer, const char *reason);
