#include "client/view/entities/icons.h"

#include "client/view/entities/entity_art_internal.h"

#define ICON_SIDE 32.0F

static const SpriteId icon_sprites[ICON_COUNT] = {[ICON_HEART] = SPRITE_HEART,
                                                  [ICON_SHIELD] = SPRITE_SHIELD,
                                                  [ICON_AMMO] = SPRITE_AMMO,
                                                  [ICON_SKULL] = SPRITE_SKULL,
                                                  [ICON_FLAG] = SPRITE_FLAG_ICON,
                                                  [ICON_ARROW] = SPRITE_ARROW,
                                                  [ICON_HIT_MARKER] = SPRITE_HIT_MARKER,
                                                  [ICON_REGISTERED] = SPRITE_REGISTERED,
                                                  [ICON_BRONZE_MEDAL] = SPRITE_BRONZE_MEDAL,
                                                  [ICON_SILVER_MEDAL] = SPRITE_SILVER_MEDAL,
                                                  [ICON_GOLD_MEDAL] = SPRITE_GOLD_MEDAL,
                                                  [ICON_AUTHOR_MEDAL] = SPRITE_AUTHOR_MEDAL};

void icon_draw(const EntityArt *art, Icon icon, Vec2 centre, float size, float angle, Colour tint) {
    entity_sprite_draw(art, icon_sprites[icon],
                       transform_rotate(transform_at(centre, size / ICON_SIDE), angle), tint);
}

void icon_draw_empty(const EntityArt *art, Icon icon, Vec2 centre, float size, Colour colour) {
    sprite_draw_silhouette(art->sprites, art->fixed_sprites[icon_sprites[icon]],
                           transform_at(centre, size / ICON_SIDE), colour);
}

void icon_draw_weapon(const EntityArt *art, Weapon weapon, Vec2 centre, float size, Colour tint) {
    sprite_draw_outlined(art->sprites, art->weapons[weapon], transform_at(centre, size / ICON_SIDE),
                         tint);
}

void crosshair_draw(const EntityArt *art, Weapon weapon, Vec2 centre, float size, Colour colour) {
    sprite_draw_outlined(art->sprites, art->crosshairs[weapon],
                         transform_at(centre, size / ICON_SIDE), colour);
}

void tile_picture_draw(const EntityArt *art, const TilePicture *picture, Vec2 centre, float size,
                       Colour tint) {
    tile_icon_sprites_draw(&art->tile_icons, picture, transform_at(centre, size / TILE_SIZE), tint);
}
