// A server's end of the tunnel to one of a relay's ports. Private to host_set.c.
//
// It has an ENet host of its own. A datagram that arrives is unwrapped in ENet's intercept
// callback, and its sender replaced by a loopback address that stands for that player. ENet has no
// hook for sending, so its answers go to that address, where they are read, wrapped and sent on.
#pragma once

#include "shared/net/transport/transport_config.h"

typedef struct Tunnel Tunnel;

// Borrows the host's socket.
Tunnel *tunnel_create(ENetSocket socket, Address relay, const TunnelKeys *keys);
void tunnel_destroy(Tunnel *tunnel); // takes NULL

bool tunnel_leads_to(const Tunnel *tunnel, Address relay);

// With NULL keys it is closed, and passes nothing.
void tunnel_set_keys(Tunnel *tunnel, const TunnelKeys *keys);
bool tunnel_is_open(const Tunnel *tunnel);

// Rewrites the datagram that the host has just received. False if ENet should not see it.
bool tunnel_intercept(Tunnel *tunnel, ENetHost *host, Seconds now);

// Passes on what ENet has sent, and keeps the tunnel alive.
void tunnel_flush(Tunnel *tunnel, Seconds now);

// The player's real address, for one that tunnel_intercept has given to ENet.
Address tunnel_player_address(const Tunnel *tunnel, ENetAddress loopback);

// Those that become readable when there is something to flush. Returns how many, at most `most`.
int32_t tunnel_sockets(const Tunnel *tunnel, Socket *sockets, int32_t most);
