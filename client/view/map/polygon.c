#include "client/view/map/polygon.h"

#include "client/view/map/envelope.h"

static float tinted(uint8_t channel, uint8_t tint) {
    return (float)(channel * tint) / 255;
}

void polygon_split_quad(const Design *design, const DesignQuad *quad, Transform transform,
                        Colour tint, Seconds time, Polygon halves[2]) {
    const EnvelopeValue motion = envelope_value(design, quad->position, time);
    const Vec2 pivot = {quad->pivot.x, quad->pivot.y};
    const Transform moved = transform_rotate(
        transform_translate(transform, vec2_add(pivot, motion.offset)), motion.angle);
    PolygonVertex corners[4];
    for (int32_t i = 0; i < COUNT_OF(corners); i++) {
        const Vec2 corner = {quad->corners[i].x, quad->corners[i].y};
        const Vec2 pixel = transform_apply(moved, vec2_sub(corner, pivot));
        const Colour colour = envelope_tint(design, quad->colour, time, quad->colours[i]);
        corners[i] =
            (PolygonVertex){{pixel.x, pixel.y, quad->texture[i].x, quad->texture[i].y,
                             tinted(colour.red, tint.red), tinted(colour.green, tint.green),
                             tinted(colour.blue, tint.blue), tinted(colour.alpha, tint.alpha)}};
    }
    for (int32_t i = 0; i < 2; i++) {
        halves[i].count = 3;
        halves[i].corners[0] = corners[0];
        halves[i].corners[1] = corners[1 + i];
        halves[i].corners[2] = corners[3];
    }
}

Rect polygon_bounds(const Polygon *polygon, VertexAttribute pair) {
    Vec2 low = {INFINITY, INFINITY};
    Vec2 high = {-INFINITY, -INFINITY};
    for (int32_t i = 0; i < polygon->count; i++) {
        const float *at = &polygon->corners[i].at[pair];
        low = (Vec2){MIN(low.x, at[0]), MIN(low.y, at[1])};
        high = (Vec2){MAX(high.x, at[0]), MAX(high.y, at[1])};
    }
    return (Rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

// Keeps the part where the attribute is on `side`, 1 or -1, of `limit`.
static void clip_at(Polygon *polygon, VertexAttribute axis, float limit, float side) {
    PolygonVertex kept[POLYGON_MAX_CORNERS];
    int32_t count = 0;
    for (int32_t i = 0; i < polygon->count && count < POLYGON_MAX_CORNERS - 1; i++) {
        const PolygonVertex *from = &polygon->corners[i];
        const PolygonVertex *to = &polygon->corners[(i + 1) % polygon->count];
        const bool is_inside = (from->at[axis] - limit) * side >= 0;
        if (is_inside) {
            kept[count++] = *from;
        }
        if (is_inside != ((to->at[axis] - limit) * side >= 0)) {
            // Always measured the same way along an edge, so that its two polygons still meet.
            const PolygonVertex *low = from->at[axis] < to->at[axis] ? from : to;
            const PolygonVertex *high = low == from ? to : from;
            kept[count] = polygon_vertex_lerp(
                low, high, (limit - low->at[axis]) / (high->at[axis] - low->at[axis]));
            kept[count++].at[axis] = limit;
        }
    }
    polygon->count = count >= 3 ? count : 0;
    for (int32_t i = 0; i < polygon->count; i++) {
        polygon->corners[i] = kept[i];
    }
}

void polygon_clip(Polygon *polygon, VertexAttribute pair, Rect keep) {
    clip_at(polygon, pair, keep.x, 1);
    clip_at(polygon, pair, keep.x + keep.width, -1);
    clip_at(polygon, pair + 1, keep.y, 1);
    clip_at(polygon, pair + 1, keep.y + keep.height, -1);
}

float polygon_area(const Polygon *polygon, VertexAttribute pair) {
    const float *first = &polygon->corners[0].at[pair];
    float twice = 0;
    for (int32_t i = 2; i < polygon->count; i++) {
        const float *b = &polygon->corners[i - 1].at[pair];
        const float *c = &polygon->corners[i].at[pair];
        twice += (b[0] - first[0]) * (c[1] - first[1]) - (c[0] - first[0]) * (b[1] - first[1]);
    }
    return twice / 2;
}

int32_t polygon_mip_level(const Polygon *polygon, const Mipmap *mipmap) {
    const MipLevel *largest = &mipmap->levels[0];
    const float texels = polygon_area(polygon, ATTR_U) * (float)(largest->width * largest->height);
    return mipmap_choose(mipmap, sqrtf(fabsf(texels / polygon_area(polygon, ATTR_X))));
}
