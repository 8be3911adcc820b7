#include "client/view/entities/flag_renderer.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/entities/entity_art_internal.h"
#include "client/view/entities/team_mark.h"

// In units from the flag's position.
#define FLOOR_Y 16.0F
#define CARRIER_RING_RADIUS 50.0F
#define DRAWN_RADIUS 240.0F // with the beam

// In units from the foot of the pole.
static const Vec2 POLE_CENTRE = {0, -48}, CLOTH_EDGE = {0, -68};
static const Vec2 CLOTH_CENTRE = {27, 0}; // from its edge

enum { RING_DASHES = 4 };

static Transform moved(Transform transform, float x, float y) {
    return transform_translate(transform, (Vec2){x, y});
}

static void draw_emblem(const EntityArt *art, Team team, Transform transform, float scale,
                        Colour colour) {
    transform = transform_scale(transform, scale, scale);
    team_mark_draw(art, team, transform, colour);
    if (team == TEAM_NONE) {
        entity_sprite_draw(art, SPRITE_FLAG_STAR, transform, colour);
    }
}

void flag_draw_stand(const EntityArt *art, const Camera *camera, const FlagLook *flag) {
    if (!is_on_screen(camera, flag->stand, DRAWN_RADIUS)) {
        return;
    }
    const bool is_home = flag->state == FLAG_HOME;
    const Transform floor = moved(camera_transform(camera, flag->stand), 0, FLOOR_Y);
    const Colour unlit = colour_rgb(0x565068);
    if (!is_home) {
        entity_sprite_draw(art, SPRITE_FLAG_MISSING, moved(floor, 27, -68), COLOUR_WHITE);
    }
    for (int32_t side = -1; side <= 1; side += 2) {
        const Transform lamp = moved(floor, (float)side * 35, -33);
        if (is_home) {
            sprite_draw(art->sprites, art->fixed_sprites[SPRITE_DISC],
                        transform_scale(lamp, 1.05F, 1.05F), colour_fade(flag->colour, 0.55F));
        }
        entity_sprite_draw(art, SPRITE_FLAG_STAND_LAMP, lamp,
                           is_home ? colour_rgb(0xFFF3B0) : unlit);
    }
    const Transform base = moved(floor, 0, -16);
    entity_sprite_draw(art, SPRITE_FLAG_STAND, base, COLOUR_WHITE);
    sprite_draw(art->sprites, art->fixed_sprites[SPRITE_FLAG_STAND_PAINT], base, flag->colour);
    draw_emblem(art, flag->team, moved(floor, 0, -10), 1.3F, is_home ? COLOUR_WHITE : unlit);
}

// With a dark border and a white one, so that it shows on any background.
static void draw_arc(const EntityArt *art, Transform centre, float radius, float from, float to,
                     Colour colour) {
    const float scale = vec2_length(centre.right);
    const struct {
        float width;
        Colour colour;
    } bands[] = {{13, COLOUR_WHITE}, {10, COLOUR_OUTLINE}, {6, colour}};
    for (int32_t i = 0; i < COUNT_OF(bands); i++) {
        const float cap = (bands[i].width - 6) / 2 / radius;
        shape_arc(art->canvas, centre.origin, radius * scale, bands[i].width * scale, from - cap,
                  to + cap, bands[i].colour);
    }
}

static void draw_carrier_ring(const EntityArt *art, Transform centre, Colour colour, Seconds time) {
    for (int32_t i = 0; i < RING_DASHES; i++) {
        const float from = cycle_angle(time, 3) + FULL_TURN * (float)i / RING_DASHES;
        draw_arc(art, centre, CARRIER_RING_RADIUS, from, from + 0.7F * FULL_TURN / RING_DASHES,
                 colour);
    }
}

static void draw_dropped_marker(const EntityArt *art, Transform foot, const FlagLook *flag,
                                Seconds time) {
    sprite_draw(art->sprites, art->fixed_sprites[SPRITE_FLAG_BEAM], moved(foot, 0, -110),
                colour_mix(flag->colour, COLOUR_WHITE, 0.25F));
    const Transform timer = moved(foot, 0, -134 + 5 * sinf(cycle_angle(time, 0.8)));
    const float top = -FULL_TURN / 4;
    draw_arc(art, timer, 22, top, top + FULL_TURN * flag->time_left, flag->colour);
    const Transform arrow = transform_scale(transform_rotate(timer, FULL_TURN / 4), 0.8F, 0.8F);
    entity_sprite_draw(art, SPRITE_ARROW, arrow, COLOUR_WHITE);
}

static void draw_pole_and_cloth(const EntityArt *art, Transform foot, const FlagLook *flag,
                                float facing, Seconds time) {
    // The cloth is sheared and pinched about its edge on the pole.
    const float wave = cycle_angle(time, 1.1);
    Transform cloth = transform_translate(foot, CLOTH_EDGE);
    cloth.right =
        vec2_add_scaled(vec2_scale(cloth.right, facing * (0.95F + 0.05F * cosf(2 * wave))),
                        cloth.down, 0.1F * sinf(wave));
    cloth = transform_translate(cloth, CLOTH_CENTRE);
    entity_sprite_draw_rim(art, SPRITE_FLAG_CLOTH, cloth);
    entity_sprite_draw(art, SPRITE_FLAG_CLOTH, cloth, flag->colour);
    draw_emblem(art, flag->team, moved(cloth, -5, -2), 2, COLOUR_WHITE);
    entity_sprite_draw(art, SPRITE_FLAG_POLE, transform_translate(foot, POLE_CENTRE), COLOUR_WHITE);
}

void flag_draw(const EntityArt *art, const Camera *camera, const FlagLook *flag, Seconds time) {
    if (!is_on_screen(camera, flag->position, DRAWN_RADIUS)) {
        return;
    }
    const Transform centre = camera_transform(camera, flag->position);
    const float speed = CLAMP(flag->velocity.x / 500, -1.0F, 1.0F);
    Transform foot = moved(centre, 0, FLOOR_Y - 1);
    if (flag->state == FLAG_CARRIED) {
        draw_carrier_ring(art, moved(centre, 0, -6), flag->colour, time);
        foot = transform_scale(transform_rotate(moved(foot, 0, -22), -speed * 14 * DEGREE), 1.15F,
                               1.15F);
    } else if (flag->state == FLAG_DROPPED) {
        draw_dropped_marker(art, foot, flag, time);
        foot = transform_rotate(foot, -16 * DEGREE);
    }
    draw_pole_and_cloth(art, foot, flag, speed > 0.1F ? -1 : 1, time);
}
