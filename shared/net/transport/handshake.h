// The handshake, which agrees on keys and authenticates both sides. It is a SIGMA exchange:
//
//   client  hello, an ephemeral X25519 key
//   server  hello, an ephemeral X25519 key, its identity, its signature of both ephemeral keys
//   client  encrypted: its identity, its signature of those keys and the server's identity
//
// A hello's start never changes, so that builds with different protocols can tell each other so:
// the service's magic, its version as 2 bytes (low first), and the build's as 16 of padded text.
#pragma once

#include "shared/net/transport/cipher.h"
#include "shared/net/transport/peer_info.h"

typedef struct {
    Service service;
    uint8_t ephemeral_secret[32];
    uint8_t client_ephemeral[32], server_ephemeral[32];
    PublicKey server, client; // each is known once its step has succeeded
    Cipher cipher;
} Handshake;

// The four steps, in order. Each but the first reads the other side's last packet.
void handshake_client_hello(Handshake *handshake, Service service, Packet *hello);
// Send `answer` even on failure, since it tells the client our version.
bool handshake_server_hello(Handshake *handshake, ServiceSet offered, const Identity *own,
                            const Packet *hello, Packet *answer, Error *error);
// Send `proof` encrypted.
bool handshake_client_proof(Handshake *handshake, const Identity *own, const Packet *answer,
                            Packet *proof, Error *error);
bool handshake_verify_client(Handshake *handshake, const Packet *proof, Error *error);

// Valid once this side's last step has succeeded.
ChannelBinding handshake_binding(const Handshake *handshake);
