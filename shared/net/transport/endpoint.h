// One UDP port with ENet on it, for use by one thread. It makes connections, with a handshake, and
// encrypts and decrypts their packets.
#pragma once

#include "shared/base/socket.h"
#include "shared/net/transport/transport_event.h"

typedef struct Endpoint Endpoint;

// `bind` is an address, or empty for all. Port 0 takes any that is free. `max_peers` counts
// unfinished handshakes too. Identities are copied.
Endpoint *endpoint_listen(const char *bind, uint16_t port, int32_t max_peers,
                          const Identity *identity, Error *error);
Endpoint *endpoint_connect(Address server, const Identity *identity, Seconds now, Error *error);

// Sends what is queued, and disconnects the peers that are still connected.
void endpoint_destroy(Endpoint *endpoint);

// The result matters only for a TRANSPORT_PACKET.
typedef DecodeResult TransportHandler(void *context, const TransportEvent *event);

// Receives, retransmits and checks timeouts, without waiting. Call it when a socket is readable,
// and at least every endpoint_max_poll_interval.
void endpoint_poll(Endpoint *endpoint, Seconds now, TransportHandler *handle, void *context);
Seconds endpoint_max_poll_interval(const Endpoint *endpoint);

// How long the sockets may be ignored after a poll, or 0. Waking up costs more than a datagram
// does, so a busy server reads them in batches. Each event still has its true arrival time.
Seconds endpoint_batch_interval(const Endpoint *endpoint);

// Packets wait for the next poll or flush. Those for a connection that has ended are dropped.
PacketSink endpoint_sink(Endpoint *endpoint);
void endpoint_flush(Endpoint *endpoint);

// Whether a connection's last packet is unacknowledged, so that destroying the endpoint may lose
// it.
bool endpoint_is_closing(const Endpoint *endpoint);

// A server's sockets may change with each poll. Returns how many.
enum { MAX_ENDPOINT_SOCKETS = 256 };
int32_t endpoint_sockets(const Endpoint *endpoint, Socket sockets[MAX_ENDPOINT_SOCKETS]);

Socket endpoint_socket(const Endpoint *endpoint);   // a client's only one
Address endpoint_address(const Endpoint *endpoint); // that a server listens on
Traffic endpoint_traffic(const Endpoint *endpoint);
