// Small images for the HUD. Positions are centres, and all sizes are pixels.
#pragma once

#include "client/view/entities/entity_art.h"
#include "client/view/map/race_tile_picture.h"

// The heart, the shield and the medals have their own colours, so tint them white. The rest are
// pale, to be tinted freely. The arrow points right.
typedef enum {
    ICON_HEART,
    ICON_SHIELD,
    ICON_AMMO,
    ICON_SKULL,
    ICON_FLAG,
    ICON_ARROW,
    ICON_HIT_MARKER,
    ICON_REGISTERED,
    ICON_BRONZE_MEDAL, // in the order of Medal
    ICON_SILVER_MEDAL,
    ICON_GOLD_MEDAL,
    ICON_AUTHOR_MEDAL,
    ICON_COUNT
} Icon;

// Fills a square of side `size`, rotated by `angle`.
void icon_draw(const EntityArt *art, Icon icon, Vec2 centre, float size, float angle, Colour tint);

// The icon's shape in one colour: a medal that is not won.
void icon_draw_empty(const EntityArt *art, Icon icon, Vec2 centre, float size, Colour colour);

// Points right, and fits a box `size` high and 2.25 times as wide.
void icon_draw_weapon(const EntityArt *art, Weapon weapon, Vec2 centre, float size, Colour tint);

// In the weapon's colour. At a `size` of 32 times the scaling factor it matches the world.
void crosshair_draw(const EntityArt *art, Weapon weapon, Vec2 centre, float size, Colour colour);

// It fills a square of side `size`. Nothing shows until the update after the first such draw.
void tile_picture_draw(const EntityArt *art, const TilePicture *picture, Vec2 centre, float size,
                       Colour tint);
