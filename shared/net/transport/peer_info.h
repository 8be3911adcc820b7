// What a finished handshake tells about the other side of a connection.
#pragma once

#include "shared/net/transport/address.h"
#include "shared/net/transport/identity.h"

// Channel binding: the same on both sides of a connection, and on no other connection.
typedef struct {
    PublicKey server;
    uint8_t hash[32]; // of both sides' identities and ephemeral keys
} ChannelBinding;

typedef struct {
    Address address;
    PublicKey key; // verified by the handshake
    ChannelBinding binding;
    Service service;
} PeerInfo;
