// One UDP port with ENet on it, for one thread. It shakes hands, and turns encrypted packets into
// messages. Each connection's arrivals begin with MESSAGE_CONNECTED and, unless this side closes
// it, end with MESSAGE_GOODBYE; a dial that fails gives only the goodbye.
#pragma once

#include "shared/net/protocol/message.h"
#include "shared/net/transport/address.h"

typedef struct Endpoint Endpoint;

typedef void MessageHandler(void *context, const ReceivedMessage *received);

typedef struct {
    uint64_t sent, received; // bytes of UDP payload
} Traffic;

// `bind` is an address, or empty for all. Port 0 takes any that is free. Identities are copied.
Endpoint *endpoint_listen(const char *bind, uint16_t port, const Identity *identity, Error *error);
Endpoint *endpoint_connect(Address server, const Identity *identity, Seconds now, Error *error);

// Sends what is queued, and tells peers that are still connected that this side has gone.
void endpoint_destroy(Endpoint *endpoint);

// Receives, retransmits and notices timeouts, without waiting. Call it when a socket is readable,
// and at least every endpoint_max_poll_interval.
void endpoint_poll(Endpoint *endpoint, Seconds now, MessageHandler *handle, void *context);
Seconds endpoint_max_poll_interval(const Endpoint *endpoint);

// How long the sockets may be left alone after a poll, or 0. Waking up costs more than a datagram
// does, so a busy server lets them gather. Arrivals still say when each one really came.
Seconds endpoint_batch_interval(const Endpoint *endpoint);

// Packets wait for the next poll or flush. Those for a connection that has ended are dropped.
PacketSink endpoint_sink(Endpoint *endpoint);
void endpoint_flush(Endpoint *endpoint);

// Whether a goodbye has yet to be acknowledged. Destroying the endpoint now might lose its reason.
bool endpoint_is_closing(const Endpoint *endpoint);

// A server's may change with each poll. Returns how many.
enum { MAX_ENDPOINT_SOCKETS = 256 };
int32_t endpoint_sockets(const Endpoint *endpoint, int sockets[MAX_ENDPOINT_SOCKETS]);

int endpoint_socket(const Endpoint *endpoint);      // the only one, of an endpoint that dialled
Address endpoint_address(const Endpoint *endpoint); // that it listens on
Traffic endpoint_traffic(const Endpoint *endpoint);
