#include "client/view/map/mark_shaders.h"

#include "client/view/map/ice_shader.h"
#include "client/view/map/plain_mark_shader.h"

static Colour darken(Colour colour, float amount) {
    return colour_mix(colour, COLOUR_OUTLINE, amount);
}

// Whether it runs up and down here, rather than across.
static bool is_upright(const MarkArea *area) {
    const bool(*own)[3] = area->own.inside;
    return own[0][1] + own[2][1] >= own[1][0] + own[1][2];
}

// A chequered ribbon along the edge.
static Colour shade_gate(const MarkArea *area, Vec2 in_tile, float depth) {
    const float along = is_upright(area) ? in_tile.y : in_tile.x;
    const float check = (distance_to_lines(along + 2, 8) - 2) * (depth < 4 ? 1.0F : -1.0F);
    const Colour ribbon =
        colour_mix(area->colour, COLOUR_WHITE, shading_coverage(area->painter, check));
    return mark_area_edged(area, colour_fade(lighten(area->colour, 0.7F), 0.2F),
                           colour_fade(ribbon, 0.8F), 8, depth);
}

// Bunting: a rope along the left or top edge, with small flags that reach across.
static Colour shade_banner(const MarkArea *area, Vec2 in_tile, float depth) {
    const Colour band = mark_area_edged(area, colour_fade(area->colour, 0.1F),
                                        colour_fade(area->colour, 0.4F), 1, depth);
    const bool upright = is_upright(area);
    if (!area->with_walls.inside[1][1] ||
        (upright ? area->own.inside[1][0] : area->own.inside[0][1])) {
        return band;
    }
    const float along = upright ? in_tile.y : in_tile.x;
    const float out = upright ? in_tile.x : in_tile.y;
    const float aside = distance_to_lines(along, HALF_TILE);
    const float flag = area->style->icon == TILE_ICON_PIN
                           ? 6 - 0.38F * out - aside
                           : fminf(5 - aside, (10 + 0.9F * aside - out) * 0.7F);
    const Colour cloth = along < HALF_TILE ? area->colour : lighten(area->colour, 0.7F);
    const Colour flags = mark_area_edged(area, cloth, darken(area->colour, 0.3F), 0.8F, flag);
    return mark_area_layer(area, colour_over(colour_fade(flags, 0.9F), band), colour_rgb(0x80604A),
                           1.8F - out);
}

// A glow, with wisps of rising heat.
static Colour shade_warmth(const MarkArea *area, Vec2 in_tile, float depth) {
    const Vec2 world = vec2_add(area->corner, in_tile);
    const float wisp = 1.5F - distance_to_lines(world.x + 2.5F * sinf(world.y / 5), HALF_TILE) +
                       3 * fminf(contour_noise((Vec2){world.x / HALF_TILE, world.y / 18}), 0);
    const Colour glow = colour_fade(area->colour, 0.68F - 0.016F * depth);
    return mark_area_edged(area, mark_area_layer(area, glow, (Colour){255, 236, 170, 190}, wisp),
                           colour_fade(lighten(area->colour, 0.3F), 0.75F), 1.2F, depth);
}

// Only the edge is tinted, since such an area may fill the view.
static Colour shade_zone(const MarkArea *area, Vec2 in_tile, float depth) {
    if (depth >= HALF_TILE) {
        return (Colour){0};
    }
    const float dash = 5 - distance_to_lines(in_tile.x + in_tile.y, HALF_TILE);
    const Colour tint = lighten(area->colour, 0.35F);
    return mark_area_edged(area, colour_fade(tint, 0.3F * (1 - depth / HALF_TILE)),
                           colour_fade(tint, 0.35F + 0.55F * shading_coverage(area->painter, dash)),
                           1.6F, depth);
}

// Mist along the edge, which is dark enough to show on a bright sky.
static Colour shade_wind(const MarkArea *area, Vec2 in_tile, float depth) {
    if (depth >= HALF_TILE) {
        return (Colour){0};
    }
    const float billow = 5 + 2 * sinf((in_tile.x + in_tile.y) * FULL_TURN / TILE_SIZE);
    const Colour mist = colour_rgb(0xD6FFF0);
    const Colour inside = mark_area_layer(area, colour_fade(mist, 0.3F * (1 - depth / HALF_TILE)),
                                          colour_fade(mist, 0.4F), billow - depth);
    return mark_area_edged(area, inside, (Colour){52, 158, 132, 210}, 1.5F, depth);
}

// A dark opening with a bright rim. The rim of one that stops the tee is broken.
static Colour shade_portal(const MarkArea *area, Vec2 in_tile, float depth) {
    if (area->is_water) {
        return ice_shade_pool_bottom(area, in_tile, depth);
    }
    const Vec2 world = vec2_add(area->corner, in_tile);
    const float flow = 14 * contour_noise((Vec2){world.x / 44, world.y / 30}) + 0.5F * world.y;
    Colour inside = colour_fade(darken(area->colour, 0.55F), 0.35F + area->style->opacity * 0.7F);
    inside = mark_area_layer(area, inside, colour_fade(area->colour, 0.45F),
                             1.2F - distance_to_lines(flow, 9));
    inside = colour_over(colour_fade(area->colour, 0.8F - depth / 11), inside);
    const float gap = area->style->pattern == PATTERN_STRIPES
                          ? 3 - distance_to_lines(world.x + world.y, HALF_TILE)
                          : -1;
    const Colour rim = mark_area_layer(area, lighten(area->colour, 0.55F), area->colour, gap);
    return mark_area_edged(area, inside, rim, 2.2F, depth);
}

// Rays from one emitter to the other. Those of a field that takes something away are broken.
static Colour shade_field(const MarkArea *area, Vec2 in_tile, float depth) {
    const bool upright = is_upright(area);
    float ray = 0.7F - distance_to_lines(upright ? in_tile.x : in_tile.y, TILE_SIZE / 3.0F);
    if (area->style->pattern == PATTERN_STRIPES) {
        ray = fminf(ray, 4.5F - distance_to_lines(upright ? in_tile.y : in_tile.x, HALF_TILE));
    }
    const Colour light = lighten(area->colour, 0.5F);
    const Colour glow = colour_fade(area->colour, 0.5F - 0.018F * depth);
    return mark_area_edged(area, mark_area_layer(area, glow, colour_fade(light, 0.5F), ray),
                           colour_fade(light, 0.85F), 1.3F, depth);
}

static Colour shade_barrier(const MarkArea *area, Vec2 in_tile, float depth) {
    const float wire = fminf(distance_to_lines(in_tile.x + in_tile.y, TILE_SIZE),
                             distance_to_lines(in_tile.x - in_tile.y, TILE_SIZE));
    const Colour net = colour_fade(lighten(area->colour, 0.3F), 0.55F);
    return mark_area_edged(
        area, mark_area_layer(area, colour_fade(area->colour, 0.16F), net, 0.8F - wire), net, 1,
        depth);
}

MarkShader *mark_shader_of(const RaceTileStyle *style, bool is_plain) {
    static MarkShader *const SHADERS[FAMILY_COUNT] = {
        [FAMILY_GATE] = shade_gate,       [FAMILY_BANNER] = shade_banner,
        [FAMILY_ICE] = ice_shade,         [FAMILY_CRYSTAL] = ice_shade,
        [FAMILY_SLUSH] = ice_shade,       [FAMILY_WARMTH] = shade_warmth,
        [FAMILY_WIND] = shade_wind,       [FAMILY_PORTAL] = shade_portal,
        [FAMILY_SWITCH] = shade_zone,     [FAMILY_BARRIER] = shade_barrier,
        [FAMILY_FIELD] = shade_field,     [FAMILY_ZONE] = shade_zone,
        [FAMILY_PANEL] = plain_mark_shade};
    if (is_plain) {
        return style->pattern != PATTERN_NONE ? plain_mark_shade : NULL;
    }
    return SHADERS[style->family];
}
