// The endpoint's state for each of ENet's peers. Private to endpoint.c and host_set.c.
#pragma once

#include "shared/net/transport/handshake.h"
#include "shared/net/transport/transport_config.h"

typedef enum {
    SLOT_FREE,
    SLOT_CONNECTING, // ENet's own handshake, which verifies the address
    SLOT_GREETING,   // waits for the other side's hello
    SLOT_PROVING,    // the server waits for the client's proof
    SLOT_OPEN,
    SLOT_CLOSING,
} PeerSlotState;

typedef struct {
    PeerSlotState state;
    PeerId id;
    Seconds since;   // when it was claimed, or began to close
    Seconds waited;  // how long its last datagram waited in the socket
    int64_t backlog; // see PeerQuotas
    Handshake handshake;
} PeerSlot;

static inline PeerSlot *peer_slot_of(const ENetPeer *peer) {
    return peer->data;
}
