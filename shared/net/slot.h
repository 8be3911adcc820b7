// What an endpoint keeps beside each of ENet's peers. Private to endpoint.c and host_set.c.
#pragma once

#include "net/gate.h"
#include "net/handshake.h"

enum { SERVER_SLOTS = MAX_PLAYERS + 192 }; // the rest are for the queue and for handshakes

typedef enum {
    SLOT_FREE,
    SLOT_CONNECTING, // ENet's own handshake, which proves the address
    SLOT_GREETING,   // waits for the other side's hello
    SLOT_PROVING,    // the server waits for the client's proof
    SLOT_OPEN,
    SLOT_CLOSING,
} SlotState;

typedef struct {
    SlotState state;
    PeerId id;
    Seconds since;  // it was claimed, or began to close
    Seconds waited; // its last datagram, in the socket
    Handshake handshake;
} Slot;

static inline Slot *slot_of(const ENetPeer *peer) {
    return peer->data;
}
