#include "shared/net/transport/cipher.h"

#include <sodium.h>

enum { NUMBER_BYTES = 2, TAG_BYTES = crypto_aead_chacha20poly1305_ietf_ABYTES, REPLAY_WINDOW = 64 };
_Static_assert(CIPHER_OVERHEAD == NUMBER_BYTES + TAG_BYTES, "number, then text, then tag");

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce nonce_of(CipherChannel channel, uint64_t number) {
    Nonce nonce = {.bytes[8] = (uint8_t)channel};
    for (int32_t i = 0; i < 8; i++) {
        nonce.bytes[i] = (uint8_t)(number >> 8 * i);
    }
    return nonce;
}

CipherChannel cipher_channel_of(Delivery delivery) {
    return delivery == DELIVERY_UNRELIABLE ? CIPHER_UNRELIABLE
           : delivery == DELIVERY_BULK     ? CIPHER_BULK
                                           : CIPHER_RELIABLE;
}

int32_t cipher_seal(Cipher *cipher, const Packet *packet, uint8_t sealed[MAX_SEALED]) {
    const CipherChannel channel = cipher_channel_of(packet->delivery);
    const Nonce nonce = nonce_of(channel, cipher->sent[channel]++);
    const int32_t header = channel == CIPHER_UNRELIABLE ? NUMBER_BYTES : 0;
    for (int32_t i = 0; i < header; i++) {
        sealed[i] = nonce.bytes[i];
    }
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed + header, NULL, packet->data,
                                              (uint32_t)packet->size, NULL, 0, NULL, nonce.bytes,
                                              cipher->send_key);
    return header + packet->size + TAG_BYTES;
}

// Recovers the sequence number from its low 16 bits. False for a replay, or if it is too old.
static bool recover_sequence(const Cipher *cipher, const uint8_t *sealed, uint64_t *number) {
    const uint64_t expected = cipher->expected[CIPHER_UNRELIABLE];
    const uint16_t ahead = (uint16_t)((sealed[0] | sealed[1] << 8) - (uint16_t)expected);
    if (ahead <= INT16_MAX) {
        *number = expected + ahead;
        return true;
    }
    const uint64_t age = UINT16_MAX - (uint64_t)ahead;
    *number = expected - 1 - age;
    return age < MIN(expected, REPLAY_WINDOW) && (cipher->replay_window >> age & 1) == 0;
}

static void record_sequence(Cipher *cipher, CipherChannel channel, uint64_t number) {
    const uint64_t before = cipher->expected[channel];
    cipher->expected[channel] = MAX(before, number + 1);
    if (channel == CIPHER_UNRELIABLE) {
        const uint64_t advance = cipher->expected[channel] - before;
        cipher->replay_window = advance < REPLAY_WINDOW ? cipher->replay_window << advance : 0;
        cipher->replay_window |= (uint64_t)1 << (cipher->expected[channel] - 1 - number);
    }
}

bool cipher_open(Cipher *cipher, CipherChannel channel, const uint8_t *sealed, int32_t size,
                 Packet *packet) {
    const int32_t header = channel == CIPHER_UNRELIABLE ? NUMBER_BYTES : 0;
    uint64_t number = cipher->expected[channel];
    packet->size = size - header - TAG_BYTES;
    if (packet->size < 0 || packet->size > MAX_PACKET ||
        (channel == CIPHER_UNRELIABLE && !recover_sequence(cipher, sealed, &number)) ||
        crypto_aead_chacha20poly1305_ietf_decrypt(
            packet->data, NULL, NULL, sealed + header, (uint32_t)(size - header), NULL, 0,
            nonce_of(channel, number).bytes, cipher->receive_key) != 0) {
        return false;
    }
    record_sequence(cipher, channel, number);
    return true;
}
