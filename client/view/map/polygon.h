// A design's quads as convex polygons in pixels, which can be clipped.
#pragma once

#include "client/view/map/mipmap.h"
#include "shared/map/design.h"

// What varies linearly over a polygon. Colours run from 0 to 255.
typedef enum {
    ATTR_X,
    ATTR_Y,
    ATTR_U,
    ATTR_V,
    ATTR_RED,
    ATTR_GREEN,
    ATTR_BLUE,
    ATTR_ALPHA,
    ATTR_COUNT
} VertexAttribute;

// A triangle clipped by two rectangles has 11, and rounding may add to that.
enum { POLYGON_MAX_CORNERS = 16 };

typedef struct {
    float at[ATTR_COUNT];
} PolygonVertex;

typedef struct {
    int32_t count; // 0, or at least 3
    PolygonVertex corners[POLYGON_MAX_CORNERS];
} Polygon;

// The quad's two triangles at `time`. `transform` takes its layer's units to pixels.
void polygon_split_quad(const Design *design, const DesignQuad *quad, Transform transform,
                        Colour tint, Seconds time, Polygon halves[2]);

// Both work on a pair of attributes, AT_X and AT_Y or AT_U and AT_V, given by the first.
Rect polygon_bounds(const Polygon *polygon, VertexAttribute pair);
void polygon_clip(Polygon *polygon, VertexAttribute pair, Rect keep);

// Signed; in the units of the pair.
float polygon_area(const Polygon *polygon, VertexAttribute pair);

// The level of its image that suits the polygon's size.
int32_t polygon_mip_level(const Polygon *polygon, const Mipmap *mipmap);

static inline Colour polygon_vertex_colour(const PolygonVertex *corner) {
    const float *at = corner->at;
    return (Colour){(uint8_t)(CLAMP(at[ATTR_RED], 0, 255) + 0.5F),
                    (uint8_t)(CLAMP(at[ATTR_GREEN], 0, 255) + 0.5F),
                    (uint8_t)(CLAMP(at[ATTR_BLUE], 0, 255) + 0.5F),
                    (uint8_t)(CLAMP(at[ATTR_ALPHA], 0, 255) + 0.5F)};
}

static inline PolygonVertex polygon_vertex_lerp(const PolygonVertex *from, const PolygonVertex *to,
                                                float t) {
    PolygonVertex corner;
    for (VertexAttribute i = 0; i < ATTR_COUNT; i++) {
        corner.at[i] = lerp(from->at[i], to->at[i], t);
    }
    return corner;
}
