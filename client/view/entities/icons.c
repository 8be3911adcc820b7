#include "client/view/entities/icons.h"

#include "client/view/entities/entity_art_internal.h"

#define ICON_SIDE 32.0F

static const SpriteId icon_art[ICON_COUNT] = {
    [ICON_HEART] = ART_HEART,          [ICON_SHIELD] = ART_SHIELD,  [ICON_AMMO] = ART_AMMO,
    [ICON_SKULL] = ART_SKULL,          [ICON_FLAG] = ART_FLAG_ICON, [ICON_ARROW] = ART_ARROW,
    [ICON_HIT_MARKER] = ART_HIT_MARKER};

void icon_draw(const EntityArt *entity_art, Icon icon, Vec2 centre, float size, float angle,
               Colour tint) {
    entity_sprite_draw(entity_art, icon_art[icon],
                       transform_rotate(transform_at(centre, size / ICON_SIDE), angle), tint);
}

void icon_draw_empty(const EntityArt *entity_art, Icon icon, Vec2 centre, float size,
                     Colour colour) {
    sprite_draw_silhouette(entity_art->sprites, entity_art->fixed_sprites[icon_art[icon]],
                           transform_at(centre, size / ICON_SIDE), colour);
}

void icon_draw_weapon(const EntityArt *entity_art, Weapon weapon, Vec2 centre, float size,
                      Colour tint) {
    sprite_draw_outlined(entity_art->sprites, entity_art->weapons[weapon],
                         transform_at(centre, size / ICON_SIDE), tint);
}

void crosshair_draw(const EntityArt *entity_art, Weapon weapon, Vec2 centre, float size) {
    sprite_draw_outlined(entity_art->sprites, entity_art->crosshairs[weapon],
                         transform_at(centre, size / ICON_SIDE), weapon_colour(weapon));
}
