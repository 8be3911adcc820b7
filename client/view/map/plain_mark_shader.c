#include "client/view/map/plain_mark_shader.h"

#define MESH_WIRE 0xCFE0F5

// Spikes of frost along the edge, and diagonal highlights.
static Colour frost(const TerrainPainter *painter, Colour fill, Vec2 world, float depth) {
    const float slant = world.x + world.y;
    const float glint =
        fmaxf(7 - distance_to_lines(slant, 96), 2 - distance_to_lines(slant + 16, 96));
    const float rime = 3.5F + 0.9F * distance_to_lines(world.x + world.y * 0.9F, 9) +
                       2.5F * contour_noise(vec2_scale(world, 1 / 11.0F));
    const Colour ice = lighten(fill, 0.16F * shading_coverage(painter, glint));
    return lighten(ice, 0.72F * shading_coverage(painter, rime - depth));
}

static Colour pattern_at(const MarkArea *area, Vec2 world, float depth) {
    const TerrainPainter *painter = area->painter;
    const Colour fill = colour_fade(area->colour, area->style->opacity);
    float light = 0;
    switch (area->style->pattern) {
    case PATTERN_FROST:
        return frost(painter, fill, world, depth);
    case PATTERN_CHEQUER: {
        const float across =
            TILE_SIZE / 4.0F - distance_to_lines(world.x - HALF_TILE / 2, TILE_SIZE);
        const float down = TILE_SIZE / 4.0F - distance_to_lines(world.y - HALF_TILE / 2, TILE_SIZE);
        const float inside = copysignf(fminf(fabsf(across), fabsf(down)), across * down);
        return colour_mix(fill, colour_fade(COLOUR_WHITE, 0.9F), shading_coverage(painter, inside));
    }
    case PATTERN_MESH: {
        const float wire = fminf(distance_to_lines(world.x + world.y, HALF_TILE),
                                 distance_to_lines(world.x - world.y, HALF_TILE));
        return colour_mix(fill, colour_rgb(MESH_WIRE),
                          shading_coverage(painter, fmaxf(1.3F - wire, 4 - depth)));
    }
    case PATTERN_STRIPES:
        light = shading_coverage(painter, 4 - distance_to_lines(world.x - world.y, HALF_TILE));
        break;
    case PATTERN_RIPPLES:
        light = shading_coverage(
            painter, 2.5F - distance_to_lines(world.y + 3 * sinf(world.x * FULL_TURN / TILE_SIZE),
                                              HALF_TILE));
        break;
    default:
        break;
    }
    return lighten(fill, fmaxf(0.14F * light, 0.45F * shading_coverage(painter, 4 - depth)));
}

Colour plain_mark_shade(const MarkArea *area, Vec2 in_tile, float depth) {
    if (shading_coverage(area->painter, depth) == 0) {
        return (Colour){0};
    }
    return mark_area_edged(area, pattern_at(area, vec2_add(area->corner, in_tile), depth),
                           colour_mix(area->colour, COLOUR_OUTLINE, 0.3F), 1.6F, depth);
}
