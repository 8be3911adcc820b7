#include "client/view/entities/item_renderer.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/entities/entity_art_internal.h"
#include "shared/sim/inventory.h"

#define CHAIN_PITCH 14.0F // one link face on and one edge on
#define HOOK_HEAD_LENGTH 17.0F
#define MAX_LINE_LENGTH 4000.0F // of a chain or a beam: more than any view is wide
#define CHEVRON_PITCH 30.0F
#define SNOWFLAKE_PITCH 56.0F
#define DASH_PITCH 24.0F

void hook_draw(const EntityArt *art, const Camera *camera, Vec2 from, Vec2 tip) {
    hook_draw_tinted(art, camera, from, tip, COLOUR_WHITE);
}

void hook_draw_tinted(const EntityArt *art, const Camera *camera, Vec2 from, Vec2 tip,
                      Colour tint) {
    const float opacity = (float)tint.alpha / 255;
    const Vec2 line = vec2_sub(tip, from);
    const Transform along = transform_rotate(camera_transform(camera, tip), vec2_angle(line));
    const float length = fminf(vec2_length(line), MAX_LINE_LENGTH);
    const int32_t links = floor_to_int((length - HOOK_HEAD_LENGTH) / CHAIN_PITCH);
    // Links are counted from the head, so that they run into the tee as it reels in.
    for (int32_t i = 0; i < 2 * links; i++) {
        const float back = HOOK_HEAD_LENGTH + ((float)(i % links) + 0.5F) * CHAIN_PITCH;
        const Transform link = transform_translate(along, (Vec2){-back, 0});
        if (i < links) {
            sprite_draw_silhouette(art->sprites, art->fixed_sprites[SPRITE_CHAIN], link,
                                   colour_fade(COLOUR_OUTLINE, opacity * opacity));
        } else {
            sprite_draw(art->sprites, art->fixed_sprites[SPRITE_CHAIN], link, tint);
        }
    }
    entity_sprite_draw(art, SPRITE_HOOK, transform_translate(along, (Vec2){-7, 0}), tint);
}

void pickup_draw(const EntityArt *art, const Camera *camera, PickupKind kind, Weapon weapon,
                 Vec2 position, Seconds time) {
    pickup_draw_tinted(art, camera, kind, weapon, position, time, COLOUR_WHITE);
}

void pickup_draw_tinted(const EntityArt *art, const Camera *camera, PickupKind kind, Weapon weapon,
                        Vec2 position, Seconds time, Colour tint) {
    if (!is_on_screen(camera, position, 50)) {
        return;
    }
    const float phase = cycle_angle(time, 2.2) + (position.x + position.y) / 40;
    position.y += 3 * sinf(phase) - 2;
    const Transform transform =
        transform_rotate(camera_transform(camera, position), 0.07F * cosf(phase));
    if (kind == PICKUP_WEAPON) {
        sprite_draw_outlined(art->sprites, art->weapons[weapon],
                             transform_rotate(transform, -10 * DEGREE), tint);
    } else {
        entity_sprite_draw(art, kind == PICKUP_HEALTH ? SPRITE_HEART : SPRITE_SHIELD, transform,
                           tint);
    }
}

void projectile_draw(const EntityArt *art, const Camera *camera, Weapon weapon, Vec2 position,
                     Vec2 velocity, Seconds time) {
    if (!is_on_screen(camera, position, 40)) {
        return;
    }
    const Transform transform = camera_transform(camera, position);
    if (weapon_explodes(weapon)) {
        const float spin = cycle_angle(time, 0.45);
        const Transform turned = transform_rotate(transform, velocity.x < 0 ? -spin : spin);
        entity_sprite_draw_rim(art, SPRITE_GRENADE, turned);
        entity_sprite_draw(art, SPRITE_GRENADE, turned, COLOUR_WHITE);
    } else {
        entity_sprite_draw(art, weapon == WEAPON_SHOTGUN ? SPRITE_PELLET : SPRITE_BULLET,
                           transform_rotate(transform, vec2_angle(velocity)), COLOUR_WHITE);
    }
}

// Chevrons that move toward `from` show that a beam pulls. They repeat as `phase` rises by 1.
static void draw_chevrons(const EntityArt *art, const Camera *camera, Vec2 from, Vec2 to,
                          float phase, float size, Colour colour) {
    const Vec2 line = vec2_sub(from, to);
    const Transform along = transform_rotate(camera_transform(camera, to), vec2_angle(line));
    const int32_t count = floor_to_int(fminf(vec2_length(line), MAX_LINE_LENGTH) / CHEVRON_PITCH);
    for (int32_t i = 0; i < count; i++) {
        const Vec2 offset = {((float)i + fraction(phase)) * CHEVRON_PITCH, 0};
        entity_sprite_draw(art, SPRITE_ARROW,
                           transform_scale(transform_translate(along, offset), size * 0.7F, size),
                           colour);
    }
}

// `width` is in units.
static void draw_ray(const EntityArt *art, const Camera *camera, Vec2 from, Vec2 to, float width,
                     Colour colour) {
    const struct {
        float width;
        Colour colour;
    } layers[] = {
        {1, colour_mix(colour, COLOUR_OUTLINE, 0.65F)}, {0.75F, colour}, {0.35F, COLOUR_WHITE}};
    const float pixels = width * camera_scaling_factor(camera);
    const Vec2 start = camera_world_to_pixel(camera, from);
    const Vec2 end = camera_world_to_pixel(camera, to);
    for (int32_t i = 0; i < COUNT_OF(layers); i++) {
        shape_line(art->canvas, start, end, pixels * layers[i].width, layers[i].colour);
        shape_circle(art->canvas, end, pixels * (layers[i].width + 0.9F) / 2, layers[i].colour);
    }
}

void beam_draw(const EntityArt *art, const Camera *camera, Weapon weapon, Vec2 from, Vec2 to,
               float fade) {
    if (fade >= 1) {
        return;
    }
    const float left = 1 - fade * fade;
    draw_ray(art, camera, from, to, (weapon == WEAPON_PULLER ? 8.0F : 13.0F) * left,
             weapon_colour(weapon));
    if (weapon == WEAPON_PULLER) {
        draw_chevrons(art, camera, from, to, 2 * fade, 0.7F * left, weapon_colour(weapon));
    }
}

void dragger_beam_draw(const EntityArt *art, const Camera *camera, Vec2 from, Vec2 to,
                       Colour colour, Seconds time) {
    draw_ray(art, camera, from, to, 6, colour);
    draw_chevrons(art, camera, from, to, cycle_angle(time, 0.25) / FULL_TURN, 0.6F, colour);
}

void freeze_beam_draw(const EntityArt *art, const Camera *camera, Vec2 from, Vec2 to, bool is_on,
                      Seconds time) {
    const Colour colour = colour_rgb(0x58B7E8);
    const Vec2 line = vec2_sub(to, from);
    const Transform along = transform_rotate(camera_transform(camera, from), vec2_angle(line));
    const float scale = camera_scaling_factor(camera);
    const float pitch = is_on ? SNOWFLAKE_PITCH : DASH_PITCH;
    const int32_t count = floor_to_int(fminf(vec2_length(line), MAX_LINE_LENGTH) / pitch);
    if (is_on) {
        draw_ray(art, camera, from, to, 13, colour);
    }
    for (int32_t i = 1; i <= count; i++) {
        const Transform at = transform_translate(along, (Vec2){(float)i * pitch, 0});
        if (!rect_contains(rect_grow(camera->viewport, pitch * scale), at.origin)) {
            continue;
        }
        if (is_on) {
            const Transform flake =
                transform_scale(transform_rotate(at, cycle_angle(time, 4)), 0.6F, 0.6F);
            sprite_draw_silhouette(art->sprites, art->fixed_sprites[SPRITE_SNOWFLAKE], flake,
                                   colour_rgb(0x1F74DB));
            sprite_draw(art->sprites, art->fixed_sprites[SPRITE_SNOWFLAKE], flake, COLOUR_WHITE);
        } else {
            shape_line(art->canvas, transform_apply(at, (Vec2){-0.3F * pitch, 0}), at.origin,
                       3 * scale, colour_fade(colour_mix(colour, COLOUR_OUTLINE, 0.3F), 0.6F));
        }
    }
}
