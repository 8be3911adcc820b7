// What a mark's shader is given, and the helpers that shaders share.
#pragma once

#include "client/view/map/contour.h"
#include "client/view/map/race_tile_style.h"
#include "client/view/map/shading.h"

// The area of one style, as it passes through a tile.
typedef struct {
    const TerrainPainter *painter;
    const RaceTileStyle *style;
    Colour colour;
    Vec2 corner;        // of the tile, in the world
    Contour own;        // the tiles that have the style
    Contour with_walls; // and the walls beside them, so that no rim is drawn along a wall
    bool is_wall;
    bool is_switched; // a switch turns it off, so only its outline is still
    bool is_water;    // freeze that lies in a basin, or a teleporter under freeze
} MarkArea;

// The colour at a point of the tile that is `depth` units inside the area, or outside if negative.
typedef Colour MarkShader(const MarkArea *area, Vec2 in_tile, float depth);

// How far a point is from the middle of the nearest of some parallel lines.
static inline float distance_to_lines(float position, float pitch) {
    const float turns = position / pitch;
    return fabsf(turns - (float)floor_to_int(turns) - 0.5F) * pitch;
}

static inline Colour lighten(Colour colour, float amount) {
    return colour_mix(colour, COLOUR_WHITE, amount);
}

// `top` where `depth` is positive, with a smooth edge.
static inline Colour mark_area_layer(const MarkArea *area, Colour bottom, Colour top, float depth) {
    const float cover = shading_coverage(area->painter, depth);
    return cover == 0 ? bottom : colour_over(colour_fade(top, cover), bottom);
}

// `inside`, cut off at the area's edge, which is a line of `width`.
static inline Colour mark_area_edged(const MarkArea *area, Colour inside, Colour edge, float width,
                                     float depth) {
    return colour_fade(colour_mix(edge, inside, shading_coverage(area->painter, depth - width)),
                       shading_coverage(area->painter, depth));
}
