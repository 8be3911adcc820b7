// Packets of bytes, before encryption, and where to send them.
#pragma once

#include "shared/base/common.h"

// This leaves room for ENet's and the cipher's headers in a 1,200-byte datagram.
enum { MAX_PACKET = 1146 };

typedef enum {
    DELIVERY_UNRELIABLE, // may be lost or reordered
    DELIVERY_RELIABLE,   // arrives, in order
    DELIVERY_THEN_CLOSE, // likewise, and then the connection closes
    DELIVERY_BULK,       // reliable, on a separate channel so that it delays nothing else
} Delivery;

typedef struct {
    Delivery delivery;
    int32_t size;
    uint8_t data[MAX_PACKET];
} Packet;

// Identifies one connection. A later connection gets another id.
typedef uint32_t PeerId;

// Where to send packets, for code that knows nothing of sockets or threads.
typedef struct {
    void (*send)(void *context, PeerId peer, const Packet *packet);
    void *context;
} PacketSink;

typedef struct {
    uint64_t sent, received; // bytes of UDP payload
} Traffic;
