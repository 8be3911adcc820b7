// A player's settings as a community stores them: compressed, and sealed with a key that is derived
// from the player's secret key.
#pragma once

#include "shared/net/transport/identity.h"

enum { MAX_SETTINGS_TEXT = 1 << 20, MAX_SEALED_SETTINGS = 64 << 10 };

typedef struct {
    int32_t size; // 0 for none
    uint8_t bytes[MAX_SEALED_SETTINGS];
} SealedSettings;

// Fails if the text is too large.
bool settings_seal(const Identity *identity, const char *text, SealedSettings *sealed,
                   Error *error);

// Release the text with free(). Fails if they were sealed with another key, or were altered.
char *settings_unseal(const Identity *identity, const SealedSettings *sealed, Error *error);
