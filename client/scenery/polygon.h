// A design's quads as convex polygons in pixels, which can be cut.
#pragma once

#include "map/design.h"
#include "scenery/mipmap.h"

// What varies linearly over a polygon. Colours run from 0 to 255.
typedef enum { AT_X, AT_Y, AT_U, AT_V, AT_RED, AT_GREEN, AT_BLUE, AT_ALPHA, AT_COUNT } Attribute;

// A triangle cut by two rectangles has 11, and rounding may add to that.
enum { POLYGON_MAX_CORNERS = 16 };

typedef struct {
    float at[AT_COUNT];
} Corner;

typedef struct {
    int32_t count; // 0, or at least 3
    Corner corners[POLYGON_MAX_CORNERS];
} Polygon;

// The quad's two triangles at `time`. `place` takes its layer's units to pixels.
void polygon_split_quad(const Design *design, const DesignQuad *quad, Transform place, Colour tint,
                        Seconds time, Polygon halves[2]);

// Both work on a pair of attributes, AT_X and AT_Y or AT_U and AT_V, given by the first.
Rect polygon_bounds(const Polygon *polygon, Attribute pair);
void polygon_cut(Polygon *polygon, Attribute pair, Rect keep);

// Signed; in the units of the pair.
float polygon_area(const Polygon *polygon, Attribute pair);

// The level of its image that suits the polygon's size.
int32_t polygon_level(const Polygon *polygon, const Mipmap *mipmap);

static inline Colour corner_colour(const Corner *corner) {
    const float *at = corner->at;
    return (Colour){(uint8_t)(CLAMP(at[AT_RED], 0, 255) + 0.5F),
                    (uint8_t)(CLAMP(at[AT_GREEN], 0, 255) + 0.5F),
                    (uint8_t)(CLAMP(at[AT_BLUE], 0, 255) + 0.5F),
                    (uint8_t)(CLAMP(at[AT_ALPHA], 0, 255) + 0.5F)};
}

static inline Corner corner_between(const Corner *from, const Corner *to, float share) {
    Corner corner;
    for (Attribute i = 0; i < AT_COUNT; i++) {
        corner.at[i] = lerp(from->at[i], to->at[i], share);
    }
    return corner;
}
