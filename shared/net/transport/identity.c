#include "shared/net/transport/identity.h"

#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/json.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };
_Static_assert(SEAL_OVERHEAD == crypto_box_NONCEBYTES + crypto_box_MACBYTES, "nonce, then box");

void secure_random_bytes(uint8_t *bytes, size_t size) {
    const bool ready = sodium_init() >= 0;
    assert(ready);
    randombytes_buf(bytes, size);
}

bool secrets_equal(const void *a, const void *b, size_t size) {
    return sodium_memcmp(a, b, size) == 0;
}

static Identity from_seed(const uint8_t seed[crypto_sign_SEEDBYTES]) {
    Identity identity;
    crypto_sign_seed_keypair(identity.key.bytes, identity.secret, seed);
    return identity;
}

Identity identity_create(void) {
    uint8_t seed[crypto_sign_SEEDBYTES];
    secure_random_bytes(seed, sizeof seed);
    return from_seed(seed);
}

// An Ed25519 secret key starts with its seed.
bool identity_save_new(const char *path, const Identity *identity, Error *error) {
    char secret[2 * crypto_sign_SEEDBYTES + 1];
    hex_encode(secret, identity->secret, crypto_sign_SEEDBYTES);
    char text[256];
    const int length =
        snprintf(text, sizeof text, "{\"version\": %d, \"public\": \"%s\", \"secret\": \"%s\"}\n",
                 FORMAT_VERSION, key_text(identity->key).text, secret);
    return file_write_new(path, text, (size_t)length, FILE_PRIVATE, error);
}

bool identity_load(const char *path, Identity *identity, Error *error) {
    // Saving fails if another process has just made the file, and then that key is used.
    const Identity fresh = identity_create();
    if (!file_exists(path) && !identity_save_new(path, &fresh, error) && !file_exists(path)) {
        return false;
    }
    cJSON *json = json_load(path, 1 << 16, error);
    if (json == NULL) {
        return false;
    }
    int32_t version = 0;
    uint8_t seed[crypto_sign_SEEDBYTES];
    bool read = json_int(json, "version", 1, FORMAT_VERSION, &version, error) &&
                (hex_decode(json_text_or(json, "secret", ""), seed, sizeof seed) ||
                 FAIL(error, "\"secret\" is not 64 hexadecimal digits"));
    // Any 64 digits are a valid secret, so only the public key shows that the file is damaged.
    PublicKey public;
    if (read && key_parse(json_text_or(json, "public", ""), &public)) {
        read = keys_equal(public, from_seed(seed).key) ||
               FAIL(error, "it is damaged: \"secret\" does not belong to \"public\"");
    }
    cJSON_Delete(json);
    if (read) {
        *identity = from_seed(seed);
    }
    return read || FAIL_IN(error, "%s", path);
}

bool keys_equal(PublicKey a, PublicKey b) {
    return memcmp(a.bytes, b.bytes, KEY_BYTES) == 0;
}

bool key_is_zero(PublicKey key) {
    return keys_equal(key, (PublicKey){0});
}

KeyText key_text(PublicKey key) {
    KeyText text;
    hex_encode(text.text, key.bytes, KEY_BYTES);
    return text;
}

bool key_parse(const char *text, PublicKey *key) {
    return hex_decode(text, key->bytes, KEY_BYTES);
}

KeyText key_fingerprint(PublicKey key) {
    const KeyText whole = key_text(key);
    KeyText text;
    snprintf(text.text, sizeof text.text, "%.4s-%.4s-%.4s-%.4s", whole.text, whole.text + 4,
             whole.text + 8, whole.text + 12);
    return text;
}

uint32_t key_tag(PublicKey key) {
    return (uint32_t)key.bytes[0] << 24 | (uint32_t)key.bytes[1] << 16 |
           (uint32_t)key.bytes[2] << 8 | key.bytes[3];
}

static bool derive_shared_key(const Identity *own, PublicKey other,
                              uint8_t shared[crypto_box_BEFORENMBYTES]) {
    uint8_t secret[crypto_box_SECRETKEYBYTES];
    uint8_t public[crypto_box_PUBLICKEYBYTES];
    return crypto_sign_ed25519_sk_to_curve25519(secret, own->secret) == 0 &&
           crypto_sign_ed25519_pk_to_curve25519(public, other.bytes) == 0 &&
           crypto_box_beforenm(shared, public, secret) == 0;
}

// Both directions share a key, so the nonce starts with the sender's tag. A whisper that is
// reflected to its author then cannot pass for a reply.
int32_t identity_seal(const Identity *from, PublicKey to, const char *text, uint8_t *sealed) {
    uint8_t shared[crypto_box_BEFORENMBYTES];
    if (!derive_shared_key(from, to, shared)) {
        return 0;
    }
    secure_random_bytes(sealed, crypto_box_NONCEBYTES);
    memcpy(sealed, from->key.bytes, sizeof(uint32_t));
    crypto_box_easy_afternm(sealed + crypto_box_NONCEBYTES, (const uint8_t *)text, strlen(text),
                            sealed, shared);
    return (int32_t)strlen(text) + SEAL_OVERHEAD;
}

bool identity_unseal(const Identity *to, PublicKey from, const uint8_t *sealed, int32_t sealed_size,
                     char *text, size_t size) {
    uint8_t shared[crypto_box_BEFORENMBYTES];
    if (sealed_size < SEAL_OVERHEAD || memcmp(sealed, from.bytes, sizeof(uint32_t)) != 0 ||
        !derive_shared_key(to, from, shared)) {
        return false;
    }
    uint8_t *plain = NEW_ARRAY(uint8_t, sealed_size);
    const bool opened = crypto_box_open_easy_afternm(plain, sealed + crypto_box_NONCEBYTES,
                                                     (size_t)sealed_size - crypto_box_NONCEBYTES,
                                                     sealed, shared) == 0;
    text_copy(text, size, opened ? (const char *)plain : "");
    free(plain);
    return opened;
}
