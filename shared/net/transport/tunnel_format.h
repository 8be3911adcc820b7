// What passes between a relay's public port and the server that holds it: a player's datagram as
// it is, then the player's address and port, then a MAC of all that.
#pragma once

#include "shared/net/transport/control_datagram.h"

enum {
    MAX_DATAGRAM = 1200, // between a game and a server
    TUNNEL_OVERHEAD = 6 + sizeof(Token),
    MAX_TUNNEL_DATAGRAM = MAX_DATAGRAM + TUNNEL_OVERHEAD,
};

// The relay gives them to the server with its lease.
typedef struct {
    TokenKey to_server, to_relay;
} TunnelKeys;

// Appends to the `size` bytes in `data`, which are at most MAX_DATAGRAM. Returns the new size.
size_t tunnel_wrap(const TokenKey *key, Address player, uint8_t data[MAX_TUNNEL_DATAGRAM],
                   size_t size);

// Returns the size of the player's datagram, or 0 if this one is forged, damaged or too large.
size_t tunnel_unwrap(const TokenKey *key, const uint8_t *data, size_t size, Address *player);

// Tells the relay that the server is at the address that the cookie was made for.
ControlDatagram tunnel_bind_datagram(const TunnelKeys *keys, Token cookie);
