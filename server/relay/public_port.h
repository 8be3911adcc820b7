// The rules for one of a relay's public ports: which datagrams pass, and where to. It has no socket
// or clock.
//
// An address that it does not know gets only a challenge, no larger than what came from there. Once
// a player has returned the cookie, their datagrams go into the server's tunnel and answers come
// back. The server shows its own address in the same way, with a MAC.
#pragma once

#include "shared/base/socket.h"
#include "shared/net/transport/address_table.h"
#include "shared/net/transport/connect_limiter.h"
#include "shared/net/transport/tunnel_format.h"

typedef struct {
    TunnelKeys keys;
    bool needs_ticket; // only players whom the relay has sent here get in
    int32_t rate;      // kB a second
} PublicPortSetup;

// Make one with public_port_make, and release it with free(port.players.items).
typedef struct {
    PublicPortSetup setup;
    TokenKey cookie_key;
    AddressEntry server; // its port is 0 until the tunnel is bound
    AddressTable players;
    Seconds player_heard_at;
    RateLimiter bytes;
} PublicPort;

typedef struct {
    DatagramOrigin origin; // the other end, and our address that it uses
    size_t size;
    uint8_t data[MAX_TUNNEL_DATAGRAM];
} RelayedDatagram;

PublicPort public_port_make(const PublicPortSetup *setup);

// Turns a datagram that has arrived into the one to send. False if there is none. Its size may be
// more than `data` holds.
bool public_port_forward(PublicPort *port, ConnectLimiter *joins, RelayedDatagram *datagram,
                         Seconds now);

// For the player at that host.
Token public_port_ticket(const TunnelKeys *keys, uint32_t host);
