// One UDP port with ENet on it, for use by one thread. It makes connections, with a handshake, and
// encrypts and decrypts their packets.
#pragma once

#include "shared/base/socket.h"
#include "shared/net/transport/transport_event.h"
#include "shared/net/transport/tunnel_format.h"

typedef struct Endpoint Endpoint;

// `bind` is an address, or empty for all. Port 0 takes any that is free. `max_peers` counts
// unfinished handshakes too. Identities are copied.
Endpoint *endpoint_listen(const char *bind, uint16_t port, ServiceSet services, int32_t max_peers,
                          const Identity *identity, Error *error);

// A backlog is the memory, in bytes, of the packets that a peer has not acknowledged yet. ENet
// itself queues without limit for one that reads slowly. Zeroed quotas allow anything.
typedef struct {
    int32_t peers_per_address;
    int32_t backlog, backlog_per_address;
} PeerQuotas;

// For a server. A peer whose backlog is too large is closed, with TRANSPORT_CLOSED.
void endpoint_set_quotas(Endpoint *endpoint, PeerQuotas quotas);

// A client's, on the local address `source`, or 0 for any. It can have two connections at once.
Endpoint *endpoint_open_client(uint32_t source, const Identity *identity, Error *error);
PeerId endpoint_dial(Endpoint *endpoint, Address to, Service service, Seconds now);

// For connections that are yet to open, in place of the usual 6 s. ENet notices silence only when
// it sends again, so the real time is up to twice that.
void endpoint_set_timeout(Endpoint *endpoint, Seconds timeout);

// Whether the other side has been heard from, though the handshake may not be over.
bool endpoint_has_answer(const Endpoint *endpoint, PeerId id);

// Ends a connection at once, with no event. Not from within a handler.
void endpoint_hang_up(Endpoint *endpoint, PeerId id);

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
enum { MAX_ENDPOINT_SOCKETS = 768 };
int32_t endpoint_sockets(const Endpoint *endpoint, Socket sockets[MAX_ENDPOINT_SOCKETS]);

Socket endpoint_socket(const Endpoint *endpoint);   // a client's only one
Address endpoint_address(const Endpoint *endpoint); // that a server listens on
Traffic endpoint_traffic(const Endpoint *endpoint);

// --- Relays and routers. A client answers a relay's challenges by itself.

// For a client: what it shows to a community's relay.
void endpoint_set_ticket(Endpoint *endpoint, Token ticket);

// For a server: opens the tunnel to that port of a relay, or changes its keys. Those who come
// through it are peers like any other, with their real addresses. NULL keys close it.
void endpoint_set_tunnel(Endpoint *endpoint, Address relay, const TunnelKeys *keys);

// Likewise. The handler is called during a poll.
void endpoint_on_control(Endpoint *endpoint, ControlDatagramHandler *handle, void *context);
void endpoint_send_control(Endpoint *endpoint, Address to, const ControlDatagram *datagram);
