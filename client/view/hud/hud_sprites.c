#include "client/view/hud/hud_sprites.h"

#include "client/view/entities/emote.h"

#define CROSSHAIR_SIZE 38.0F

typedef enum {
    KIND_ICON,
    KIND_EMPTY_ICON,
    KIND_WEAPON,
    KIND_CROSSHAIR,
    KIND_EMOTE_WHEEL
} HudSpriteKind;

typedef struct {
    HudSpriteKind kind;
    const EntityArt *art;
    int32_t id; // the icon, the weapon or the selected emote
    Vec2 centre;
    float size, angle;
    Colour tint;
} HudSprite;

typedef struct {
    const EntityArt *art;
    TeeSkin skin;
    Face face;
    Vec2 centre;
    float size;
} HudPortrait;

typedef struct {
    const EntityArt *art;
    Mark mark;
    Vec2 centre;
    float size;
} HudMark;

static void draw_sprite(Canvas *canvas, const void *argument) {
    (void)canvas; // the art has its own reference to it
    const HudSprite *sprite = argument;
    switch (sprite->kind) {
    case KIND_ICON:
        icon_draw(sprite->art, (Icon)sprite->id, sprite->centre, sprite->size, sprite->angle,
                  sprite->tint);
        break;
    case KIND_EMPTY_ICON:
        icon_draw_empty(sprite->art, (Icon)sprite->id, sprite->centre, sprite->size, sprite->tint);
        break;
    case KIND_WEAPON:
        icon_draw_weapon(sprite->art, (Weapon)sprite->id, sprite->centre, sprite->size,
                         sprite->tint);
        break;
    case KIND_CROSSHAIR:
        crosshair_draw(sprite->art, (Weapon)sprite->id, sprite->centre, sprite->size, sprite->tint);
        break;
    case KIND_EMOTE_WHEEL:
        emote_wheel_draw(sprite->art, sprite->centre, sprite->size, sprite->id);
        break;
    }
}

// Converts it from UI units to pixels.
static void add_sprite(const UiPainter *painter, HudSprite sprite) {
    sprite.centre = painter_to_pixel(painter, sprite.centre);
    sprite.size *= painter->unit;
    painter_callback(painter, draw_sprite, &sprite, sizeof sprite);
}

void hud_icon(const UiPainter *painter, const EntityArt *art, Icon icon, Vec2 centre, float size,
              Colour tint) {
    hud_rotated_icon(painter, art, icon, centre, size, 0, tint);
}

void hud_rotated_icon(const UiPainter *painter, const EntityArt *art, Icon icon, Vec2 centre,
                      float size, float angle, Colour tint) {
    add_sprite(painter, (HudSprite){KIND_ICON, art, (int32_t)icon, centre, size, angle, tint});
}

static void hud_empty_icon(const UiPainter *painter, const EntityArt *art, Icon icon, Vec2 centre,
                           float size, Colour colour) {
    add_sprite(painter,
               (HudSprite){KIND_EMPTY_ICON, art, (int32_t)icon, centre, size, .tint = colour});
}

void hud_medal(const UiPainter *painter, const EntityArt *art, Medal medal, bool is_won,
               Vec2 centre, float size) {
    const Icon icon = (Icon)(ICON_BRONZE_MEDAL + (int32_t)medal - MEDAL_BRONZE);
    if (is_won) {
        hud_icon(painter, art, icon, centre, size, COLOUR_WHITE);
    } else {
        hud_empty_icon(painter, art, icon, centre, size, colour_fade(COLOUR_WHITE, 0.22F));
    }
}

void hud_weapon(const UiPainter *painter, const EntityArt *art, Weapon weapon, Vec2 centre,
                float size, Colour tint) {
    add_sprite(painter, (HudSprite){KIND_WEAPON, art, (int32_t)weapon, centre, size, .tint = tint});
}

void hud_crosshair(const UiPainter *painter, const EntityArt *art, Weapon weapon, Vec2 centre,
                   CrosshairPrefs look) {
    const float size = CROSSHAIR_SIZE * (float)look.size / 100;
    const Colour colour = look.colour != 0 ? colour_rgb(look.colour >> 8) : weapon_colour(weapon);
    add_sprite(painter,
               (HudSprite){KIND_CROSSHAIR, art, (int32_t)weapon, centre, size, .tint = colour});
}

void hud_emote_wheel(const UiPainter *painter, const EntityArt *art, Vec2 centre, float radius,
                     int32_t selected) {
    add_sprite(painter, (HudSprite){KIND_EMOTE_WHEEL, art, selected, centre, .size = radius});
}

static void draw_portrait(Canvas *canvas, const void *argument) {
    (void)canvas;
    const HudPortrait *portrait = argument;
    tee_draw_portrait(portrait->art, &portrait->skin, portrait->face, portrait->centre,
                      portrait->size);
}

void hud_portrait(const UiPainter *painter, const EntityArt *art, const TeeSkin *skin, Face face,
                  Vec2 centre, float size) {
    const HudPortrait portrait = {art, *skin, face, painter_to_pixel(painter, centre),
                                  size * painter->unit};
    painter_callback(painter, draw_portrait, &portrait, sizeof portrait);
}

static void draw_mark(Canvas *canvas, const void *argument) {
    (void)canvas;
    const HudMark *command = argument;
    const TilePicture picture = race_tile_picture(&command->mark);
    tile_picture_draw(command->art, &picture, command->centre, command->size, COLOUR_WHITE);
}

void hud_mark(const UiPainter *painter, const EntityArt *art, const Mark *mark, Vec2 centre,
              float size) {
    const HudMark command = {art, *mark, painter_to_pixel(painter, centre), size * painter->unit};
    painter_callback(painter, draw_mark, &command, sizeof command);
}
