#include "shared/net/community/sealed_settings.h"

#include "shared/base/memory.h"
#include "shared/net/community/secret_box.h"

#include <string.h>
#include <zlib.h>

enum { MAX_COMPRESSED = MAX_SEALED_SETTINGS - SECRET_BOX_OVERHEAD };

static DerivedKey sealing_key(const Identity *identity) {
    return derive_key(identity->secret, sizeof identity->secret, "hookline settings");
}

bool settings_seal(const Identity *identity, const char *text, SealedSettings *sealed,
                   Error *error) {
    uint8_t *compressed = NEW_ARRAY(uint8_t, MAX_COMPRESSED);
    uLongf size = MAX_COMPRESSED;
    const bool fits = strlen(text) <= MAX_SETTINGS_TEXT &&
                      compress(compressed, &size, (const uint8_t *)text, strlen(text)) == Z_OK;
    if (fits) {
        secret_box_seal(sealing_key(identity), compressed, (int32_t)size, sealed->bytes);
        sealed->size = (int32_t)size + SECRET_BOX_OVERHEAD;
    }
    free(compressed);
    return fits || FAIL(error, "the settings are too large to sync: remove some saved servers");
}

char *settings_unseal(const Identity *identity, const SealedSettings *sealed, Error *error) {
    uint8_t *compressed = NEW_ARRAY(uint8_t, MAX_COMPRESSED);
    char *text = NEW_ARRAY(char, MAX_SETTINGS_TEXT + 1);
    uLongf size = MAX_SETTINGS_TEXT;
    if (!secret_box_open(sealing_key(identity), sealed->bytes, sealed->size, compressed) ||
        uncompress((uint8_t *)text, &size, compressed, (uLong)sealed->size - SECRET_BOX_OVERHEAD) !=
            Z_OK) {
        error_set(error, "the community's copy of the settings is damaged, or from a later "
                         "version of Hookline");
        free(text);
        text = NULL;
    }
    free(compressed);
    return text;
}
