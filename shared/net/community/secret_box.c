#include "shared/net/community/secret_box.h"

#include "shared/net/transport/identity.h"

#include <sodium.h>
#include <string.h>

enum {
    FORMAT_VERSION = 1,
    NONCE_BYTES = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES,
    HEADER = 1 + NONCE_BYTES
};
_Static_assert(SECRET_BOX_OVERHEAD == HEADER + crypto_aead_xchacha20poly1305_ietf_ABYTES,
               "a header, the contents and a MAC");

DerivedKey derive_key(const void *secret, size_t size, const char *purpose) {
    assert(size >= crypto_generichash_KEYBYTES_MIN && size <= crypto_generichash_KEYBYTES_MAX);
    DerivedKey key;
    crypto_generichash(key.bytes, sizeof key.bytes, (const uint8_t *)purpose, strlen(purpose),
                       secret, size);
    return key;
}

void secret_box_seal(DerivedKey key, const uint8_t *contents, int32_t size, uint8_t *box) {
    box[0] = FORMAT_VERSION;
    secure_random_bytes(box + 1, NONCE_BYTES);
    crypto_aead_xchacha20poly1305_ietf_encrypt(box + HEADER, NULL, contents, (uint32_t)size, box, 1,
                                               NULL, box + 1, key.bytes);
}

bool secret_box_open(DerivedKey key, const uint8_t *box, int32_t box_size, uint8_t *contents) {
    return box_size >= SECRET_BOX_OVERHEAD && box[0] == FORMAT_VERSION &&
           crypto_aead_xchacha20poly1305_ietf_decrypt(contents, NULL, NULL, box + HEADER,
                                                      (size_t)box_size - HEADER, box, 1, box + 1,
                                                      key.bytes) == 0;
}
