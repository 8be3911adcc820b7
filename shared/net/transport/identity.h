// An installation's key pair, which identifies a player or a server.
#pragma once

#include "shared/base/error.h"

enum { KEY_BYTES = 32, SEAL_OVERHEAD = 40 };

// Ed25519. All zero for no key, as for a bot.
typedef struct {
    uint8_t bytes[KEY_BYTES];
} PublicKey;

typedef struct {
    PublicKey key;
    uint8_t secret[64];
} Identity;

typedef struct {
    char text[2 * KEY_BYTES + 1];
} KeyText;

// A new key pair, which is not saved.
Identity identity_create(void);

// Reads a key file, or makes it if there is none; processes that race get the same key. A file that
// is damaged or newer is an error, and is left as it is.
bool identity_load(const char *path, Identity *identity, Error *error);

// Writes a key file, for its owner alone. Fails if there is one.
bool identity_save_new(const char *path, const Identity *identity, Error *error);

bool keys_equal(PublicKey a, PublicKey b);
bool key_is_zero(PublicKey key);
KeyText key_text(PublicKey key);
bool key_parse(const char *text, PublicKey *key);

// The first 16 digits in groups, for people to compare.
KeyText key_fingerprint(PublicKey key);

// A number made from the key, for recognising a friend in a server list.
uint32_t key_tag(PublicKey key);

// Cryptographically random, for keys and tokens.
void secure_random_bytes(uint8_t *bytes, size_t size);

// In constant time.
bool secrets_equal(const void *a, const void *b, size_t size);

// Authenticated encryption between two keys. `sealed` needs room for the text and SEAL_OVERHEAD.
// Returns its size, or 0 if `to` is not a valid key.
int32_t identity_seal(const Identity *from, PublicKey to, const char *text, uint8_t *sealed);

// False if it was not sealed between these keys, or was altered. The text is sanitised by
// text_copy.
bool identity_unseal(const Identity *to, PublicKey from, const uint8_t *sealed, int32_t sealed_size,
                     char *text, size_t size);
