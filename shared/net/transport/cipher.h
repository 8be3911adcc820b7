// Encrypts and authenticates one connection's packets with ChaCha20-Poly1305, and refuses replays.
// Each direction has its own key, and each lane its own count of packets, which is the nonce.
#pragma once

#include "shared/net/protocol/message.h"

enum { CIPHER_OVERHEAD = 18, MAX_SEALED = MAX_PACKET + CIPHER_OVERHEAD };

// Only loose packets carry their number, since the others arrive exactly once and in order.
typedef enum {
    CIPHER_UNRELIABLE,
    CIPHER_RELIABLE,
    CIPHER_BULK,
    CIPHER_CHANNEL_COUNT
} CipherChannel;

typedef struct {
    uint8_t send_key[32], receive_key[32];
    uint64_t sent[CIPHER_CHANNEL_COUNT];
    uint64_t expected[CIPHER_CHANNEL_COUNT]; // one past the newest that has arrived
    uint64_t recent; // a bit for each of the last 64 loose ones, the newest lowest
} Cipher;

CipherChannel cipher_channel_of(Delivery delivery);

// Returns the size.
int32_t cipher_seal(Cipher *cipher, const Packet *packet, uint8_t sealed[MAX_SEALED]);

// False for one that was altered, has been seen, or is too old to tell. That changes nothing.
bool cipher_open(Cipher *cipher, CipherChannel lane, const uint8_t *sealed, int32_t size,
                 Packet *packet);
