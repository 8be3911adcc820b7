// A relay that stands alone: it leases a public port to each server that proves its password.
// community_relay.h has the other kind. Both take the events of an endpoint's SERVICE_RELAY peers.
#pragma once

#include "server/relay/port_range.h"
#include "shared/net/transport/transport_event.h"

typedef struct Relay Relay;

typedef struct {
    uint32_t bind; // an address of this machine, or 0 for all
    PortRange ports;
    int32_t rate; // kB a second for each server
    PacketSink sink;
    Identity identity;
    const char *password, *lease_file; // both must outlive it
    int64_t date;                      // at `now`, in Unix time
} RelaySetup;

Relay *relay_create(const RelaySetup *setup, Seconds now, Error *error);
void relay_destroy(Relay *relay);

DecodeResult relay_handle_event(Relay *relay, const TransportEvent *event);

// Call it about 20 times a second.
void relay_update(Relay *relay, Seconds now);
