// The members of EntityArt. Private to this folder.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/view/entities/effect.h"
#include "client/view/entities/skin_library.h"
#include "client/view/entities/team_palette.h"
#include "client/view/map/tile_icon_sprites.h"
#include "shared/sim/command.h"

// The name, the file under assets/sprites, and the width of the outline.
#define SPRITE_LIST(X)                                                                             \
    X(HEART, "items/heart", 2)                                                                     \
    X(SHIELD, "items/shield", 2)                                                                   \
    X(FLAG_POLE, "items/flag-pole", 2)                                                             \
    X(FLAG_CLOTH, "items/flag-cloth", 2)                                                           \
    X(FLAG_STAR, "items/flag-star", 1.2F)                                                          \
    X(FLAG_MISSING, "items/flag-missing", 1.2F)                                                    \
    X(FLAG_STAND, "items/flag-stand", 2)                                                           \
    X(FLAG_STAND_PAINT, "items/flag-stand-paint", 0)                                               \
    X(FLAG_STAND_LAMP, "items/flag-stand-lamp", 2)                                                 \
    X(FLAG_BEAM, "items/flag-beam", 0)                                                             \
    X(RED_RIM, "items/red-rim", 0)                                                                 \
    X(CHAIN, "items/chain", 1.8F)                                                                  \
    X(HOOK, "items/hook", 2.2F)                                                                    \
    X(BULLET, "items/bullet", 2)                                                                   \
    X(PELLET, "items/pellet", 2)                                                                   \
    X(GRENADE, "items/grenade", 2)                                                                 \
    X(MUZZLE_FLASH, "items/muzzle-flash", 0)                                                       \
    X(SLASH, "items/slash", 0)                                                                     \
    X(HEADBAND, "items/headband", 2)                                                               \
    X(RED_MARK, "items/red-mark", 1.2F)                                                            \
    X(BLUE_MARK, "items/blue-mark", 1.2F)                                                          \
    X(BUBBLE, "items/bubble", 2)                                                                   \
    X(DISC, "particles/disc", 0)                                                                   \
    X(SNOWFLAKE, "particles/flake", 3)                                                             \
    X(AMMO, "icons/ammo", 2)                                                                       \
    X(SKULL, "icons/skull", 2)                                                                     \
    X(REGISTERED, "icons/registered", 2)                                                           \
    X(BRONZE_MEDAL, "medals/bronze", 1.2F)                                                         \
    X(SILVER_MEDAL, "medals/silver", 1.2F)                                                         \
    X(GOLD_MEDAL, "medals/gold", 1.2F)                                                             \
    X(AUTHOR_MEDAL, "medals/author", 1.2F)                                                         \
    X(FLAG_ICON, "icons/flag", 2)                                                                  \
    X(ARROW, "icons/arrow", 2)                                                                     \
    X(HIT_MARKER, "icons/hit-marker", 1.4F)

#define SPRITE_ENUM(name, file, outline) SPRITE_##name,
typedef enum { SPRITE_LIST(SPRITE_ENUM) SPRITE_COUNT } SpriteId;
#undef SPRITE_ENUM

typedef struct EntityArt {
    Canvas *canvas;
    Sprites *sprites;
    Sprite fixed_sprites[SPRITE_COUNT];
    Sprite weapons[WEAPON_COUNT], crosshairs[WEAPON_COUNT];
    Sprite particles[PARTICLE_SHAPE_COUNT];
    Sprite emotes[EMOTE_COUNT];
    TileIconSprites tile_icons;
    SkinLibrary library;
    const TeamPalette *team_palette;
    Effect effects[EFFECT_COUNT];
    Effect auras[AURA_COUNT];
} EntityArt;

static inline void entity_sprite_draw(const EntityArt *art, SpriteId id, Transform transform,
                                      Colour tint) {
    sprite_draw_outlined(art->sprites, art->fixed_sprites[id], transform, tint);
}

// A white border around its outline, for a thing that must show on dark backgrounds too.
static inline void entity_sprite_draw_rim(const EntityArt *art, SpriteId id, Transform transform) {
    sprite_draw_grown(art->sprites, art->fixed_sprites[id], 3.6F, transform, COLOUR_WHITE);
}

// Grows from 0 to 1, overshooting a little.
static inline float ease_out_back(float t) {
    const float left = 1 - saturate(t);
    return 1 - left * left * (2.4F * left - 1.4F);
}

// Reduced as a double, so that it stays smooth however long the clock has run.
static inline float cycle_angle(Seconds time, Seconds period) {
    return (float)(fmod(time, period) / period) * FULL_TURN;
}

// Whether anything within `radius` of `position` can be on screen.
static inline bool is_on_screen(const Camera *camera, Vec2 position, float radius) {
    return rect_contains(rect_grow(camera_visible_world(camera), radius), position);
}
