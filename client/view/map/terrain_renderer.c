#include "client/view/map/terrain_renderer.h"

// Beyond this factor, stretched chunks look too coarse, or too many of them are in view.
#define MAX_STRETCH 1.6F
// Changes of scale, as a fraction, that are too small to matter: in a frame, and in all.
#define SETTLED 0.00002F
#define CLOSE_ENOUGH 0.0008F

void terrain_renderer_release(TerrainRenderer *terrain, Canvas *canvas) {
    chunk_cache_release(&terrain->shown, canvas);
    chunk_cache_release(&terrain->next, canvas);
}

static bool differs(float a, float b, float tolerance) {
    return fabsf(a - b) > tolerance * b;
}

// The chunks in view, with `margin` more on each side.
static PixelRect chunks_in_view(const ChunkCache *cache, const Camera *camera, int32_t margin) {
    const Rect world = rect_grow(camera_visible_world(camera), 2 / cache->scale);
    const float per_unit = cache->scale / CHUNK_SIDE;
    const int32_t left = floor_to_int(world.x * per_unit) - margin;
    const int32_t top = floor_to_int(world.y * per_unit) - margin;
    return (PixelRect){left, top, ceil_to_int((world.x + world.width) * per_unit) + margin - left,
                       ceil_to_int((world.y + world.height) * per_unit) + margin - top};
}

// Paints a few chunks, so that no one frame pays for many. Returns whether all are painted.
static bool paint_some_chunks(ChunkCache *cache, Canvas *canvas, const Camera *camera,
                              int32_t margin, uint64_t frame) {
    const PixelRect range = chunks_in_view(cache, camera, margin);
    return chunk_cache_paint(cache, canvas, range, 1 + range.height / 4, frame);
}

void terrain_renderer_update(TerrainRenderer *terrain, Canvas *canvas, ChunkSource source,
                             const Camera *camera) {
    const float scale = camera_scaling_factor(camera);
    const float painted = terrain->shown.scale;
    const bool settled = !differs(terrain->last_scale, scale, SETTLED);
    terrain->last_scale = scale;
    terrain->frame++;

    if (scale > painted * MAX_STRETCH || scale < painted / MAX_STRETCH) {
        terrain_renderer_release(terrain, canvas);
        chunk_cache_init(&terrain->shown, source, scale);
    } else if (settled && differs(painted, scale, CLOSE_ENOUGH)) {
        if (differs(terrain->next.scale, scale, CLOSE_ENOUGH)) {
            chunk_cache_release(&terrain->next, canvas);
            chunk_cache_init(&terrain->next, source, scale);
        }
        if (paint_some_chunks(&terrain->next, canvas, camera, 0, terrain->frame)) {
            const ChunkCache replaced = terrain->shown;
            terrain->shown = terrain->next;
            terrain->next = replaced;
        }
    }
    ChunkCache *shown = &terrain->shown;
    chunk_cache_paint(shown, canvas, chunks_in_view(shown, camera, 0), INT32_MAX, terrain->frame);
    paint_some_chunks(shown, canvas, camera, 1, terrain->frame);
}

// The chunks in view, on the screen.
typedef struct {
    PixelRect range;
    TerrainChunk **chunks;
    Vec2 corner; // of the first
    float side;  // of each
    Rect clip;
} ChunkLayout;

// Both edges are rounded, so that stretched neighbours still meet.
static inline Rect chunk_area(const ChunkLayout *layout, int32_t x, int32_t y) {
    const int32_t left = round_to_int((float)x * layout->side);
    const int32_t top = round_to_int((float)y * layout->side);
    return (Rect){layout->corner.x + (float)left, layout->corner.y + (float)top,
                  (float)(round_to_int((float)(x + 1) * layout->side) - left),
                  (float)(round_to_int((float)(y + 1) * layout->side) - top)};
}

static bool is_opaque_over(const ChunkLayout *layout, int32_t x, int32_t y, Rect cell) {
    const TerrainChunk *chunk =
        x >= 0 && y >= 0 && x < layout->range.width && y < layout->range.height
            ? layout->chunks[y * layout->range.width + x]
            : NULL;
    return chunk != NULL && sliced_texture_coverage(&chunk->sliced, chunk_area(layout, x, y),
                                                    cell) == COVERAGE_OPAQUE;
}

static Coverage probe_chunks(const void *layer, Rect cell) {
    const ChunkLayout *layout = layer;
    const Rect shown = rect_overlap(cell, layout->clip);
    if (shown.width < cell.width || shown.height < cell.height) {
        return COVERAGE_PARTIAL;
    }
    const Vec2 first = {cell.x + 0.5F - layout->corner.x, cell.y + 0.5F - layout->corner.y};
    const int32_t right = floor_to_int((first.x + cell.width - 1) / layout->side);
    const int32_t bottom = floor_to_int((first.y + cell.height - 1) / layout->side);
    for (int32_t y = floor_to_int(first.y / layout->side); y <= bottom; y++) {
        for (int32_t x = floor_to_int(first.x / layout->side); x <= right; x++) {
            if (!is_opaque_over(layout, x, y, cell)) {
                return COVERAGE_PARTIAL;
            }
        }
    }
    return COVERAGE_OPAQUE;
}

float terrain_renderer_scale(const TerrainRenderer *terrain, const Camera *camera) {
    const float scale = camera_scaling_factor(camera);
    return differs(terrain->shown.scale, scale, CLOSE_ENOUGH) ? scale : terrain->shown.scale;
}

void terrain_renderer_lay_out(const TerrainRenderer *terrain, const Camera *camera,
                              LayerStyle style, OcclusionGrid *occlusion, LayerRects *rects) {
    const ChunkCache *cache = &terrain->shown;
    const float painted = cache->scale;
    const float stretch = terrain_renderer_scale(terrain, camera) / painted;
    ChunkLayout layout = {.range = chunks_in_view(cache, camera, 0),
                          .side = CHUNK_SIDE * stretch,
                          .clip = style.clip};
    const Vec2 first = {(float)(layout.range.x * CHUNK_SIDE), (float)(layout.range.y * CHUNK_SIDE)};
    const Vec2 corner = vec2_add_scaled(rect_centre(camera->viewport),
                                        vec2_add_scaled(first, camera->centre, -painted), stretch);
    layout.corner = (Vec2){(float)round_to_int(corner.x), (float)round_to_int(corner.y)};
    layout.chunks = chunk_cache_find(cache, layout.range);
    const int32_t first_rect = rects->count;
    for (int32_t i = 0; i < layout.range.width * layout.range.height; i++) {
        if (layout.chunks[i] != NULL) {
            layer_rects_add_texture(
                rects, occlusion, &layout.chunks[i]->sliced,
                chunk_area(&layout, i % layout.range.width, i / layout.range.width));
        }
    }
    layer_rects_apply_style(rects, first_rect, style);
    layer_rects_batch(rects, first_rect);
    for (int32_t i = 0; style.tint.alpha == 255 && i < layout.range.width * layout.range.height;
         i++) {
        if (layout.chunks[i] != NULL && layout.chunks[i]->sliced.texture != NULL) {
            occlusion_grid_hide(occlusion,
                                chunk_area(&layout, i % layout.range.width, i / layout.range.width),
                                probe_chunks, &layout);
        }
    }
    free(layout.chunks);
}
