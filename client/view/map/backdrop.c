#include "client/view/map/backdrop.h"

#include "shared/base/hash.h"

enum { SETTLE_FRAMES = 10, MAX_TEXTURE_SIDE = 4096 };

// On a tall map the camera's height counts for less, so that the horizon never leaves the view.
#define MAX_VERTICAL_OFFSET 700.0F

// A layer as one map shows it.
typedef struct {
    const ImageSource *source;
    Vec2 position;
} LayerVariant;

static LayerVariant choose_variant(const Backdrop *backdrop, const Theme *theme, int32_t index) {
    const ThemeLayer *layer = &theme->layers[index];
    Random random = {.seed = hash_add(backdrop->seed, (uint64_t)index)};
    LayerVariant variant = {&layer->sources[random_int(&random, 0, layer->source_count - 1)],
                            layer->position};
    variant.position.x += layer->spread.x * (float)random_real(&random, -1, 1);
    variant.position.y += layer->spread.y * (float)random_real(&random, -1, 1);
    return variant;
}

void backdrop_release(Backdrop *backdrop, Canvas *canvas) {
    for (int32_t i = 0; i < THEME_MAX_LAYERS; i++) {
        sliced_texture_release(&backdrop->layers[i]);
        canvas_destroy_texture(canvas, backdrop->textures[i]);
        backdrop->textures[i] = NULL;
    }
    backdrop->scale = 0;
}

void backdrop_update(Backdrop *backdrop, Canvas *canvas, const Theme *theme, const Camera *camera) {
    const float scale = camera_window_scaling(camera);
    backdrop->steady_frames =
        scale == backdrop->last_scale ? MIN(backdrop->steady_frames + 1, SETTLE_FRAMES) : 0;
    backdrop->last_scale = scale;
    if (scale == backdrop->scale ||
        (backdrop->scale != 0 && backdrop->steady_frames < SETTLE_FRAMES)) {
        return;
    }
    backdrop_release(backdrop, canvas);
    backdrop->scale = scale;
    for (int32_t i = 0; i < theme->layer_count; i++) {
        const ImageSource *source = choose_variant(backdrop, theme, i).source;
        const float largest = MAX_TEXTURE_SIDE / fmaxf(source->size.x, source->size.y);
        Image image = image_source_rasterise(source, fminf(scale, largest));
        backdrop->textures[i] =
            canvas_create_blank_texture(canvas, image.width, image.height, false);
        backdrop->layers[i] = sliced_texture_create(&image, backdrop->textures[i], 0, 0);
        image_release(&image);
    }
}

// A layer on the screen: copies of a texture side by side, and perhaps a colour under them.
typedef struct {
    const SlicedTexture *sliced;
    Rect first; // the leftmost copy
    int32_t copies;
    bool filled_below;
} Strip;

static Rect copy_area(const Strip *strip, int32_t copy) {
    Rect area = strip->first;
    area.x += (float)copy * area.width;
    return area;
}

static Coverage probe_strip(const void *layer, Rect cell) {
    const Strip *strip = layer;
    const Rect first = strip->first;
    const float bottom = first.y + first.height;
    if (strip->filled_below && cell.y >= bottom) {
        return COVERAGE_OPAQUE;
    }
    const int32_t left = floor_to_int((cell.x - first.x) / first.width);
    const int32_t right = floor_to_int((cell.x + cell.width - 1 - first.x) / first.width);
    bool opaque = left >= 0 && right < strip->copies && cell.y >= first.y &&
                  (strip->filled_below || cell.y + cell.height <= bottom);
    for (int32_t copy = left; opaque && copy <= right; copy++) {
        opaque =
            sliced_texture_coverage(strip->sliced, copy_area(strip, copy), cell) == COVERAGE_OPAQUE;
    }
    return opaque ? COVERAGE_OPAQUE : COVERAGE_PARTIAL;
}

static Strip place_layer(const ThemeLayer *layer, LayerVariant variant, const SlicedTexture *sliced,
                         const Camera *camera, Vec2 camera_offset, Seconds time) {
    const float scale = camera_window_scaling(camera);
    const Vec2 size = variant.source->size;
    Vec2 corner = vec2_add_scaled(variant.position, camera_offset, -layer->parallax);
    corner.x += (float)fmod(time * (double)layer->drift, (double)size.x);
    corner = vec2_add_scaled(rect_centre(camera->viewport), corner, scale);

    const float width = fmaxf(roundf(size.x * scale), 1);
    const float height = fmaxf(roundf((float)sliced->height * width / (float)sliced->width), 1);
    Strip strip = {
        sliced, {roundf(corner.x), roundf(corner.y), width, height}, 1, layer->below.alpha != 0};
    if (layer->repeats) {
        const Rect viewport = camera->viewport;
        strip.first.x -= ceilf((strip.first.x - viewport.x) / width) * width;
        strip.copies = ceil_to_int((viewport.x + viewport.width - strip.first.x) / width);
    }
    return strip;
}

static void lay_out_sky(const Theme *theme, const OcclusionGrid *occlusion, LayerRects *rects) {
    const Rect viewport = occlusion->viewport;
    const float step = viewport.height / (THEME_SKY_STOPS - 1);
    for (int32_t i = 0; i < THEME_SKY_STOPS - 1; i++) {
        const float top = roundf(step * (float)i);
        const Rect band = {viewport.x, viewport.y + top, viewport.width,
                           roundf(step * (float)(i + 1)) - top};
        layer_rects_add_gradient(rects, occlusion, band, theme->sky[i], theme->sky[i + 1]);
    }
}

void backdrop_lay_out(const Backdrop *backdrop, const Theme *theme, const Camera *camera,
                      Vec2 map_size, Seconds time, OcclusionGrid *occlusion, LayerRects *rects) {
    const Rect viewport = camera->viewport;
    Vec2 camera_offset = vec2_add_scaled(camera->centre, map_size, -0.5F);
    camera_offset.y *= fminf(2 * MAX_VERTICAL_OFFSET / map_size.y, 1);
    for (int32_t i = theme->layer_count - 1; i >= 0; i--) {
        const ThemeLayer *layer = &theme->layers[i];
        const Strip strip = place_layer(layer, choose_variant(backdrop, theme, i),
                                        &backdrop->layers[i], camera, camera_offset, time);
        const int32_t first = rects->count;
        for (int32_t copy = 0; copy < strip.copies; copy++) {
            layer_rects_add_texture(rects, occlusion, strip.sliced, copy_area(&strip, copy));
        }
        layer_rects_batch(rects, first);
        if (layer->above.alpha != 0 && strip.first.y > viewport.y) {
            const Rect above = {viewport.x, viewport.y, viewport.width, strip.first.y - viewport.y};
            layer_rects_add_gradient(rects, occlusion, above, layer->above, layer->above);
        }
        if (strip.filled_below) {
            const float top = strip.first.y + strip.first.height;
            const Rect below = {viewport.x, top, viewport.width,
                                viewport.y + viewport.height - top};
            layer_rects_add_gradient(rects, occlusion, below, layer->below, layer->below);
        }
        const float bottom =
            strip.filled_below ? viewport.y + viewport.height : strip.first.y + strip.first.height;
        occlusion_grid_hide(
            occlusion, (Rect){viewport.x, strip.first.y, viewport.width, bottom - strip.first.y},
            probe_strip, &strip);
    }
    lay_out_sky(theme, occlusion, rects);
}
