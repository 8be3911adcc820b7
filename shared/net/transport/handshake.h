// How a connection gets its keys, and each side learns who the other is. It is a SIGMA exchange:
//
//   client  hello, a fresh X25519 key
//   server  hello, a fresh X25519 key, its identity, its signature of both fresh keys
//   client  encrypted: its identity, its signature of both fresh keys and the server's identity
//
// A hello's start never changes, so that builds with different protocols can tell each other so:
// "HOOK", the protocol as 2 bytes (low first), the build's version as 16 bytes of padded text.
#pragma once

#include "shared/net/transport/cipher.h"

// Rises with any change to the wire or to the rules; a test pins what it stands for.
enum { PROTOCOL_VERSION = 2 };

typedef struct {
    uint8_t ephemeral_secret[32];
    uint8_t client_ephemeral[32], server_ephemeral[32];
    PublicKey server, client; // each is known once its step has succeeded
    Cipher cipher;
} Handshake;

// In this order. Each takes the other side's last packet, and most make the next.
void handshake_client_hello(Handshake *handshake, Packet *hello);
// `answer` is to be sent even on failure, since it tells the client our version.
bool handshake_server_hello(Handshake *handshake, const Identity *own, const Packet *hello,
                            Packet *answer, Error *error);
// `proof` is to be sent through the cipher.
bool handshake_client_proof(Handshake *handshake, const Identity *own, const Packet *answer,
                            Packet *proof, Error *error);
bool handshake_verify_client(Handshake *handshake, const Packet *proof, Error *error);

// Once this side's last step has succeeded.
ChannelBinding handshake_binding(const Handshake *handshake);
