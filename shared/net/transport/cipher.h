// Encrypts and authenticates one connection's packets with ChaCha20-Poly1305, and rejects replays.
// Each direction has its own key, and each channel its own sequence number, which is the nonce.
#pragma once

#include "shared/net/transport/packet.h"

enum { CIPHER_OVERHEAD = 18, MAX_SEALED = MAX_PACKET + CIPHER_OVERHEAD };

// Only unreliable packets carry their sequence number: the others arrive once and in order.
typedef enum {
    CIPHER_UNRELIABLE,
    CIPHER_RELIABLE,
    CIPHER_BULK,
    CIPHER_CHANNEL_COUNT
} CipherChannel;

typedef struct {
    uint8_t send_key[32], receive_key[32];
    uint64_t sent[CIPHER_CHANNEL_COUNT];
    uint64_t expected[CIPHER_CHANNEL_COUNT]; // one past the newest sequence number received
    uint64_t replay_window; // the replay window: a bit for each of the last 64 unreliable packets
} Cipher;

CipherChannel cipher_channel_of(Delivery delivery);

// Returns the encrypted size.
int32_t cipher_seal(Cipher *cipher, const Packet *packet, uint8_t sealed[MAX_SEALED]);

// False, with the cipher unchanged, if the packet was altered, is a replay, or is too old.
bool cipher_open(Cipher *cipher, CipherChannel channel, const uint8_t *sealed, int32_t size,
                 Packet *packet);
