// What the transport reports to the layer above, which alone knows what packets mean.
#pragma once

#include "shared/net/transport/packet.h"
#include "shared/net/transport/peer_info.h"

// A connection's events begin with TRANSPORT_CONNECTED. They end with TRANSPORT_CLOSED or
// TRANSPORT_LOST, unless this side closes it or a packet decodes as DECODED_FINAL. A failed attempt
// to connect gives only the end.
typedef enum {
    TRANSPORT_CONNECTED,
    TRANSPORT_PACKET,
    TRANSPORT_CLOSED, // on purpose, by either side
    TRANSPORT_LOST,   // by a timeout
} TransportEventKind;

// Its pointers are valid only during the call that it is passed to.
typedef struct {
    TransportEventKind kind;
    PeerId peer;
    Seconds at;         // when the datagram arrived
    Seconds round_trip; // the latest estimate
    union {
        const PeerInfo *peer_info; // TRANSPORT_CONNECTED
        const Packet *packet;      // TRANSPORT_PACKET
        const char *reason;        // the other two, in words for the user
    };
} TransportEvent;

// What the layer above made of an event.
typedef enum {
    DECODED_MALFORMED, // the packet is invalid, so the transport closes the connection
    DECODED_ROUTINE,   // it can wait for the next tick or frame, and may be dropped under load
    DECODED_URGENT,
    DECODED_FINAL, // urgent, and the other side is closing the connection
} DecodeResult;
