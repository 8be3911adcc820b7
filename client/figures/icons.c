#include "figures/icons.h"

#include "figures/library.h"

#define ICON_SIDE 32.0F

static const Art icon_art[ICON_COUNT] = {
    [ICON_HEART] = ART_HEART,          [ICON_SHIELD] = ART_SHIELD,  [ICON_AMMO] = ART_AMMO,
    [ICON_SKULL] = ART_SKULL,          [ICON_FLAG] = ART_FLAG_ICON, [ICON_ARROW] = ART_ARROW,
    [ICON_HIT_MARKER] = ART_HIT_MARKER};

void icon_draw(Figures *figures, Icon icon, Vec2 centre, float size, float angle, Colour tint) {
    draw_art(figures, icon_art[icon], transform_turn(transform_at(centre, size / ICON_SIDE), angle),
             tint);
}

void icon_draw_empty(Figures *figures, Icon icon, Vec2 centre, float size, Colour colour) {
    sprite_draw_silhouette(figures->sprites, figures->art[icon_art[icon]],
                           transform_at(centre, size / ICON_SIDE), colour);
}

void icon_draw_weapon(Figures *figures, Weapon weapon, Vec2 centre, float size, Colour tint) {
    sprite_draw_outlined(figures->sprites, figures->weapons[weapon],
                         transform_at(centre, size / ICON_SIDE), tint);
}

void crosshair_draw(Figures *figures, Weapon weapon, Vec2 centre, float size) {
    sprite_draw_outlined(figures->sprites, figures->crosshairs[weapon],
                         transform_at(centre, size / ICON_SIDE), weapon_colour(weapon));
}
