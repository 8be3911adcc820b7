#include "shared/net/transport/cipher.h"

#include <sodium.h>

enum { NUMBER_BYTES = 2, TAG_BYTES = crypto_aead_chacha20poly1305_ietf_ABYTES, WINDOW = 64 };
_Static_assert(CIPHER_OVERHEAD == NUMBER_BYTES + TAG_BYTES, "number, then text, then tag");

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce nonce_of(CipherChannel lane, uint64_t number) {
    Nonce nonce = {.bytes[8] = (uint8_t)lane};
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
    const CipherChannel lane = cipher_channel_of(packet->delivery);
    const Nonce nonce = nonce_of(lane, cipher->sent[lane]++);
    const int32_t header = lane == CIPHER_UNRELIABLE ? NUMBER_BYTES : 0;
    for (int32_t i = 0; i < header; i++) {
        sealed[i] = nonce.bytes[i];
    }
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed + header, NULL, packet->data,
                                              (uint32_t)packet->size, NULL, 0, NULL, nonce.bytes,
                                              cipher->send_key);
    return header + packet->size + TAG_BYTES;
}

// The number with these low bits that is nearest to the expected one. False if it is not new.
static bool find_loose_number(const Cipher *cipher, const uint8_t *sealed, uint64_t *number) {
    const uint64_t expected = cipher->expected[CIPHER_UNRELIABLE];
    const uint16_t ahead = (uint16_t)((sealed[0] | sealed[1] << 8) - (uint16_t)expected);
    if (ahead <= INT16_MAX) {
        *number = expected + ahead;
        return true;
    }
    const uint64_t age = UINT16_MAX - (uint64_t)ahead;
    *number = expected - 1 - age;
    return age < MIN(expected, WINDOW) && (cipher->recent >> age & 1) == 0;
}

static void note_arrival(Cipher *cipher, CipherChannel lane, uint64_t number) {
    const uint64_t before = cipher->expected[lane];
    cipher->expected[lane] = MAX(before, number + 1);
    if (lane == CIPHER_UNRELIABLE) {
        const uint64_t advance = cipher->expected[lane] - before;
        cipher->recent = advance < WINDOW ? cipher->recent << advance : 0;
        cipher->recent |= (uint64_t)1 << (cipher->expected[lane] - 1 - number);
    }
}

bool cipher_open(Cipher *cipher, CipherChannel lane, const uint8_t *sealed, int32_t size,
                 Packet *packet) {
    const int32_t header = lane == CIPHER_UNRELIABLE ? NUMBER_BYTES : 0;
    uint64_t number = cipher->expected[lane];
    packet->size = size - header - TAG_BYTES;
    if (packet->size < 0 || packet->size > MAX_PACKET ||
        (lane == CIPHER_UNRELIABLE && !find_loose_number(cipher, sealed, &number)) ||
        crypto_aead_chacha20poly1305_ietf_decrypt(
            packet->data, NULL, NULL, sealed + header, (uint32_t)(size - header), NULL, 0,
            nonce_of(lane, number).bytes, cipher->receive_key) != 0) {
        return false;
    }
    note_arrival(cipher, lane, number);
    return true;
}
