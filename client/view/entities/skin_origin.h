// Where skins come from, and how many there may be.
#pragma once

typedef enum {
    SKIN_SHIPPED,
    SKIN_FROM_PLAYER,
    SKIN_FROM_DDNET,
    SKIN_FROM_TEEWORLDS,
    SKIN_ORIGIN_COUNT
} SkinOrigin;

enum {
    MAX_SKINS = 4096,
    MAX_INSTALLED_SKINS = 3072, // of other games, which leaves room for the player's own
};
