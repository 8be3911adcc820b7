// An endpoint's sockets, each with an ENet host on it. Private to endpoint.c.
//
// A client accepts replies only from the address that it connected to, and ENet cannot choose a
// source address. So a server on 0.0.0.0 binds a socket to each of its addresses that is in use,
// and its wildcard socket gets only the first datagrams to any other. Each tunnel to a relay has a
// host too.
#pragma once

#include "shared/base/memory.h"
#include "shared/base/rate_limiter.h"
#include "shared/base/socket.h"
#include "shared/net/transport/address.h"
#include "shared/net/transport/peer_slot.h"

typedef struct {
    LIST(ENetHost *) hosts; // each peer has a PeerSlot
    Address address;        // that it listens on; zero for a client
    ENetSocket wildcard;    // or ENET_SOCKET_NULL
    int32_t max_peers;      // of each host
    Traffic traffic;
    int failure; // errno, if a send or receive has failed since a packet last arrived
    RateLimiter warnings;
    Seconds now;                        // of the last service
    ControlDatagramHandler *on_control; // may be NULL
    void *control_context;
} HostSet;

// Both set errno if they fail. The second makes one host, on `source` unless that is 0.
bool host_set_listen(HostSet *set, Address address, int32_t max_peers);
bool host_set_open_client(HostSet *set, uint32_t source, int32_t max_peers);
void host_set_close(HostSet *set);

typedef void HostEventHandler(void *context, const ENetEvent *event);

// Sends, receives and dispatches the events, without waiting. A failure with one peer is logged,
// and does not delay the others.
void host_set_service(HostSet *set, Seconds now, HostEventHandler *handle, void *context);
void host_set_flush(HostSet *set);

// Closes the sockets of addresses and closed tunnels that no peer uses. Call it just after
// host_set_service.
void host_set_close_unused(HostSet *set);

// Returns how many, at most `most`.
int32_t host_set_sockets(const HostSet *set, Socket *sockets, int32_t most);

// As in endpoint.h.
void host_set_send_control(const HostSet *set, Address to, ControlDatagram datagram);
void host_set_set_tunnel(HostSet *set, Address relay, const TunnelKeys *keys);

// The real one, also for a peer behind a relay.
Address host_set_peer_address(const ENetPeer *peer);
