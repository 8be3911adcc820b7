#include "client/view/entities/emote.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/entities/entity_art_internal.h"

#define EMOTE_SIDE 32.0F
#define BUBBLE_WIDTH 46.0F // in its image's units, as is the next
#define BUBBLE_TIP ((Vec2){-3, 27})
#define DISC_RADIUS 15.0F
#define POP_SECONDS 0.2F

#define SECTOR (FULL_TURN / EMOTE_COUNT)
#define BAND_MIDDLE 0.78F // of the wheel's radius, as is the next
#define BAND_WIDTH 0.42F

// The image alone, filling a square of side `size`.
static void emote_draw(const EntityArt *art, int32_t emote, Vec2 centre, float size) {
    sprite_draw_outlined(art->sprites, art->emotes[emote], transform_at(centre, size / EMOTE_SIDE),
                         COLOUR_WHITE);
}

void emote_draw_bubble(const EntityArt *art, int32_t emote, Vec2 tip, float size, float age) {
    const float scale = ease_out_back(fminf(age, EMOTE_SECONDS - age) / POP_SECONDS);
    const float wobble = 0.3F * expf(-4 * age) * sinf(16 * age);
    const Transform tail = transform_rotate(transform_at(tip, scale * size / BUBBLE_WIDTH), wobble);
    const Transform bubble = transform_translate(tail, vec2_scale(BUBBLE_TIP, -1));
    if (scale > 0) {
        entity_sprite_draw(art, SPRITE_BUBBLE, bubble, COLOUR_WHITE);
        sprite_draw_outlined(art->sprites, art->emotes[emote], transform_scale(bubble, 0.9F, 0.9F),
                             COLOUR_WHITE);
    }
}

// A sprite stays round in the software renderer, which snaps a shape's corners to pixels.
static void draw_disc(const EntityArt *art, Vec2 centre, float radius, Colour colour) {
    sprite_draw(art->sprites, art->fixed_sprites[SPRITE_DISC],
                transform_at(centre, radius / DISC_RADIUS), colour);
}

static Vec2 slot_position(int32_t emote, Vec2 centre, float radius) {
    const float angle = (float)emote * SECTOR - HALF_TURN / 2;
    return vec2_add_scaled(centre, vec2_from_angle(angle), BAND_MIDDLE * radius);
}

void emote_wheel_draw(const EntityArt *art, Vec2 centre, float radius, int32_t selected) {
    Canvas *canvas = art->canvas;
    const Colour shade = colour_fade(COLOUR_OUTLINE, 0.7F);
    const Colour gold = colour_rgb(0xFFD23F);
    shape_arc(canvas, centre, BAND_MIDDLE * radius, BAND_WIDTH * radius, 0, FULL_TURN, shade);
    draw_disc(art, centre, (selected == NO_EMOTE ? 0.04F : WHEEL_HUB) * radius, shade);
    for (int32_t emote = 0; emote < EMOTE_COUNT; emote++) {
        const Vec2 slot = slot_position(emote, centre, radius);
        if (emote == selected) {
            shape_line(canvas, centre, slot, 0.03F * radius, gold);
            draw_disc(art, centre, (WHEEL_HUB - 0.025F) * radius, COLOUR_WHITE);
        }
        draw_disc(art, slot, (emote == selected ? 0.21F : 0.165F) * radius,
                  emote == selected ? gold : colour_rgb(0xF3EFFA));
    }
    for (int32_t emote = 0; emote < EMOTE_COUNT; emote++) {
        emote_draw(art, emote, slot_position(emote, centre, radius),
                   (emote == selected ? 0.31F : 0.235F) * radius);
    }
    if (selected != NO_EMOTE) {
        emote_draw(art, selected, centre, 0.4F * radius);
    }
}
