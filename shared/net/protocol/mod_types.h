// What server and client tell each other about mods.
#pragma once

#include "shared/net/protocol/package.h"

enum {
    MAX_MODS = 8, // in one match
    MOD_NAME_SIZE = 24,
    MOD_MAX_SETTINGS = 16,
    MOD_MAX_PACKAGE = 24 << 20, // bytes, compressed or not
    MOD_MAX_SHARED = 1024,      // bytes of shared state
    MOD_MAX_MESSAGE = 256,      // bytes from one part to the other
    MOD_TEXT_SIZE = 512,        // a message and its values: see shared/mod/mod_text.h
};

// The value of each setting, in the manifest's order.
typedef struct {
    float values[MOD_MAX_SETTINGS];
} ModSettings;

// One for each mod of the match, before the Welcome.
typedef struct {
    int32_t slot;
    char name[MOD_NAME_SIZE];
    Digest digest;
    int32_t size; // of its download
    bool has_rules;
    ModSettings settings;
} ModOffer;

// Demos store the position, so new ones go last.
typedef enum {
    MOD_DATA_MESSAGE,    // either way: bytes for the other part
    MOD_DATA_BUTTON,     // from a client: `number` was pressed on a page
    MOD_DATA_SHARED,     // from here on, from the server: the shared state
    MOD_DATA_CHAT,       // text
    MOD_DATA_BANNER,     // text; `number` is 1 more than the player whom it is for, or 0 for all
    MOD_DATA_OFF,        // the server part has stopped, and the client part should too
    MOD_DATA_PAGE_BEGIN, // text: the title
    MOD_DATA_PAGE_HEADING,
    MOD_DATA_PAGE_TEXT,
    MOD_DATA_PAGE_COLUMNS,
    MOD_DATA_PAGE_ROW,
    MOD_DATA_PAGE_BUTTON, // text, and the button's `number`
    MOD_DATA_PAGE_END,
    MOD_DATA_KIND_COUNT,
} ModDataKind;

typedef struct {
    int32_t slot;
    ModDataKind kind;
    int32_t seat; // from a client
    int32_t number;
    int32_t size;
    uint8_t data[MOD_MAX_SHARED + 1]; // a NUL follows its `size` bytes
} ModData;

// The most that `data` holds for that kind.
static inline int32_t mod_data_limit(ModDataKind kind) {
    return kind == MOD_DATA_SHARED    ? MOD_MAX_SHARED
           : kind == MOD_DATA_MESSAGE ? MOD_MAX_MESSAGE
                                      : MOD_TEXT_SIZE - 1;
}
