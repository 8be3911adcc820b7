// Small datagrams that share a socket with ENet's, for getting through relays and routers. They
// start with four 0xFF bytes, which ENet's never do. All have one size, so no answer amplifies.
#pragma once

#include "shared/net/transport/address.h"

typedef struct {
    uint8_t bytes[8];
} Token;

// Games of any version must get through a relay, so these never change.
typedef enum {
    CONTROL_DATAGRAM_CHALLENGE = 'C', // from a relay: `token` is a cookie to send back
    CONTROL_DATAGRAM_RESPONSE = 'R',  // from a player: the cookie, and their ticket as `proof`
    CONTROL_DATAGRAM_BIND = 'B',      // from a server's tunnel: the cookie, and its MAC as `proof`
    CONTROL_DATAGRAM_ANNOUNCE = 'A',  // from a server's game port, to show a community its address
    CONTROL_DATAGRAM_PUNCH = 'P',     // from there to a player, to open the server's router
} ControlDatagramKind;

// It is sent as it lies in memory.
typedef struct {
    uint8_t prefix[4];
    uint8_t kind; // a ControlDatagramKind
    Token token, proof;
} ControlDatagram;

typedef void ControlDatagramHandler(void *context, Address from, const ControlDatagram *datagram);

ControlDatagram control_datagram_make(ControlDatagramKind kind, Token token, Token proof);

// False if it is none. Its kind may be an unknown one.
bool control_datagram_read(const uint8_t *data, size_t size, ControlDatagram *datagram);

typedef struct {
    uint8_t bytes[16];
} TokenKey;

// A MAC: SipHash-2-4.
Token token_of(const TokenKey *key, const void *data, size_t size);

// In constant time.
bool tokens_equal(Token a, Token b);
