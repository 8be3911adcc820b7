#include "client/view/map/raster.h"

// Editors round, so a coordinate this far past the image's edge does not ask for it to repeat.
#define REPEAT_TOLERANCE 0.002F

static Texel *raster_row(const Raster *raster, int32_t y) {
    return &raster->level.texels[(ptrdiff_t)(y - raster->area.y) * raster->area.width];
}

static FilterTaps blit_taps(int32_t pixel, int32_t pixels, bool is_flipped, int32_t side) {
    const float t = ((float)pixel + 0.5F) / (float)pixels;
    return filter_taps_at(is_flipped ? 1 - t : t, side, false);
}

static void fill_span(Texel *pixels, int32_t count, Texel texel) {
    for (int32_t i = 0; i < count; i++) {
        pixels[i] = texel >> 24 == 255 ? texel : texel_over(texel, pixels[i]);
    }
}

void raster_blit(Raster *raster, const Mipmap *mipmap, PixelRect target, uint8_t flips,
                 Texel tint) {
    const PixelRect area = raster->area;
    const int32_t left = MAX(target.x, area.x);
    const int32_t count = MIN(target.x + target.width, area.x + area.width) - left;
    const int32_t bottom = MIN(target.y + target.height, area.y + area.height);
    const bool is_flat = mipmap->count == 1;
    if (count <= 0 || (is_flat && mipmap->levels[0].texels[0] == 0)) {
        return;
    }
    const float texels = (float)(mipmap->levels[0].width * mipmap->levels[0].height);
    const float pixels = (float)target.width * (float)target.height;
    const MipLevel *level = &mipmap->levels[mipmap_choose(mipmap, sqrtf(texels / pixels))];
    const bool swaps = (flips & CELL_SWAP_XY) != 0;
    for (int32_t y = MAX(target.y, area.y); y < bottom; y++) {
        Texel *row = raster_row(raster, y) + (left - area.x);
        raster->budget -= count;
        if (is_flat) {
            fill_span(row, count, texel_tint(level->texels[0], tint));
            continue;
        }
        const FilterTaps down = blit_taps(y - target.y, target.height, (flips & CELL_FLIP_Y) != 0,
                                          swaps ? level->width : level->height);
        for (int32_t i = 0; i < count; i++) {
            const FilterTaps across =
                blit_taps(left + i - target.x, target.width, (flips & CELL_FLIP_X) != 0,
                          swaps ? level->height : level->width);
            const Texel texel =
                mip_level_sample(level, swaps ? down : across, swaps ? across : down);
            row[i] = texel_over(texel_tint(texel, tint), row[i]);
        }
    }
}

typedef struct {
    const MipLevel *level; // or NULL
    bool wraps_x, wraps_y;
} Sampler;

static Texel shade(const Sampler *sampler, const PolygonVertex *point) {
    const MipLevel *level = sampler->level;
    if (level == NULL) {
        return texel_of(polygon_vertex_colour(point));
    }
    const float u = point->at[ATTR_U];
    const float v = point->at[ATTR_V];
    const Texel texel =
        mip_level_sample(level,
                         filter_taps_at(sampler->wraps_x ? fraction(u) : saturate(u), level->width,
                                        sampler->wraps_x),
                         filter_taps_at(sampler->wraps_y ? fraction(v) : saturate(v), level->height,
                                        sampler->wraps_y));
    return texel != 0 ? texel_tint(texel, texel_of(polygon_vertex_colour(point))) : 0;
}

// Where a scanline meets the polygon's outline. Returns false if it misses.
static bool find_ends(const Polygon *polygon, float y, PolygonVertex *left, PolygonVertex *right) {
    bool found = false;
    for (int32_t i = 0; i < polygon->count; i++) {
        const PolygonVertex *from = &polygon->corners[i];
        const PolygonVertex *to = &polygon->corners[(i + 1) % polygon->count];
        const PolygonVertex *upper = from->at[ATTR_Y] < to->at[ATTR_Y] ? from : to;
        const PolygonVertex *lower = upper == from ? to : from;
        if (y >= upper->at[ATTR_Y] && y < lower->at[ATTR_Y]) {
            const PolygonVertex end = polygon_vertex_lerp(
                upper, lower, (y - upper->at[ATTR_Y]) / (lower->at[ATTR_Y] - upper->at[ATTR_Y]));
            *left = !found || end.at[ATTR_X] < left->at[ATTR_X] ? end : *left;
            *right = !found || end.at[ATTR_X] > right->at[ATTR_X] ? end : *right;
            found = true;
        }
    }
    return found;
}

// The first pixel whose centre is at or past `edge`, kept within `count` from `first`.
static int32_t first_pixel(float edge, int32_t first, int32_t count) {
    return ceil_to_int(CLAMP(edge - 0.5F, (float)first, (float)(first + count)));
}

static bool repeats(float low, float extent) {
    return low < -REPEAT_TOLERANCE || low + extent > 1 + REPEAT_TOLERANCE;
}

void raster_polygon(Raster *raster, const Polygon *polygon, const Mipmap *mipmap) {
    const PixelRect area = raster->area;
    const Rect bounds = polygon_bounds(polygon, ATTR_X);
    const Rect uv = polygon_bounds(polygon, ATTR_U);
    const Sampler sampler = {mipmap != NULL ? &mipmap->levels[polygon_mip_level(polygon, mipmap)]
                                            : NULL,
                             repeats(uv.x, uv.width), repeats(uv.y, uv.height)};
    const int32_t bottom = first_pixel(bounds.y + bounds.height + 1, area.y, area.height);
    for (int32_t y = first_pixel(bounds.y, area.y, area.height); y < bottom; y++) {
        PolygonVertex left = {0};
        PolygonVertex right = {0};
        if (!find_ends(polygon, (float)y + 0.5F, &left, &right)) {
            continue;
        }
        const int32_t first = first_pixel(left.at[ATTR_X], area.x, area.width);
        const int32_t end = first_pixel(right.at[ATTR_X], area.x, area.width);
        const float per_pixel = 1 / fmaxf(right.at[ATTR_X] - left.at[ATTR_X], 1);
        Texel *row = raster_row(raster, y);
        raster->budget -= 1 + end - first;
        for (int32_t x = first; x < end; x++) {
            const PolygonVertex point =
                polygon_vertex_lerp(&left, &right, ((float)x + 0.5F - left.at[ATTR_X]) * per_pixel);
            row[x - area.x] = texel_over(shade(&sampler, &point), row[x - area.x]);
        }
    }
}
