// The relay within a community. It introduces a player and a listed server, so that they can try
// directly, and lends the server a public port only while players need it.
#pragma once

#include "server/relay/port_range.h"
#include "shared/net/transport/control_datagram.h"
#include "shared/net/transport/transport_event.h"

typedef struct CommunityRelay CommunityRelay;

typedef enum {
    RELAY_ACCESS_NONE,    // the player is told that there is no such server
    RELAY_ACCESS_RELAYED, // and does not learn its address
    RELAY_ACCESS_DIRECT,
} RelayAccess;

typedef struct {
    uint32_t bind; // an address of this machine, or 0 for all
    PortRange ports;
    int32_t rate; // kB a second for each server
    PacketSink sink;
    bool (*may_register)(void *context, const PeerInfo *server);
    RelayAccess (*access)(void *context, const PeerInfo *player, PublicKey server);
    void *context;
} CommunityRelaySetup;

CommunityRelay *community_relay_create(const CommunityRelaySetup *setup);
void community_relay_destroy(CommunityRelay *relay);

// For every event of a peer whose service is SERVICE_RELAY. Another peer's packets and end are
// ignored.
DecodeResult community_relay_handle_event(CommunityRelay *relay, const TransportEvent *event);

// For endpoint_on_control, with the relay as its context.
ControlDatagramHandler community_relay_handle_control;

// Call it about 20 times a second, with clock_now.
void community_relay_update(CommunityRelay *relay, Seconds now);

// Ends its connection and its relayed players', as for a ban.
void community_relay_drop_server(CommunityRelay *relay, PublicKey server, const char *reason);
