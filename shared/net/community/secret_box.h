// Key derivation and authenticated encryption, for what a community stores and cannot read. A box
// is its format's version, a random nonce, and XChaCha20-Poly1305 of the contents.
#pragma once

#include "shared/base/common.h"

enum { SECRET_BOX_OVERHEAD = 41 };

typedef struct {
    uint8_t bytes[32];
} DerivedKey;

// Keys for different purposes say nothing about each other. The secret has 16 to 64 bytes.
DerivedKey derive_key(const void *secret, size_t size, const char *purpose);

// `box` needs room for `size` + SECRET_BOX_OVERHEAD bytes.
void secret_box_seal(DerivedKey key, const uint8_t *contents, int32_t size, uint8_t *box);

// False if it was sealed with another key or in another version, or was altered.
bool secret_box_open(DerivedKey key, const uint8_t *box, int32_t box_size, uint8_t *contents);
