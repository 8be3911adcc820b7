#include "client/view/map/terrain_renderer.h"

// Beyond this factor, stretched chunks look too coarse, or too many of them are in view.
#define MAX_STRETCH 1.6F
// Changes of scale, as a share, that are too small to matter: in a frame, and in all.
#define SETTLED 0.00002F
#define CLOSE_ENOUGH 0.0008F

void terrain_renderer_release(TerrainRenderer *terrain, Canvas *canvas) {
    chunk_cache_release(&terrain->shown, canvas);
    chunk_cache_release(&terrain->next, canvas);
}

static bool differs(float a, float b, float share) {
    return fabsf(a - b) > share * b;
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
static bool keep_up(ChunkCache *cache, Canvas *canvas, const Camera *camera, int32_t margin,
                    uint64_t frame) {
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
        if (keep_up(&terrain->next, canvas, camera, 0, terrain->frame)) {
            const ChunkCache replaced = terrain->shown;
            terrain->shown = terrain->next;
            terrain->next = replaced;
        }
    }
    ChunkCache *shown = &terrain->shown;
    chunk_cache_paint(shown, canvas, chunks_in_view(shown, camera, 0), INT32_MAX, terrain->frame);
    keep_up(shown, canvas, camera, 1, terrain->frame);
}

// The chunks in view, on the screen.
typedef struct {
    PixelRect range;
    TerrainChunk **chunks;
    Vec2 corner; // of the first
    float side;  // of each
    Rect clip;
} Mosaic;

// Both edges are rounded, so that stretched neighbours still meet.
static inline Rect chunk_area(const Mosaic *mosaic, int32_t x, int32_t y) {
    const int32_t left = round_to_int((float)x * mosaic->side);
    const int32_t top = round_to_int((float)y * mosaic->side);
    return (Rect){mosaic->corner.x + (float)left, mosaic->corner.y + (float)top,
                  (float)(round_to_int((float)(x + 1) * mosaic->side) - left),
                  (float)(round_to_int((float)(y + 1) * mosaic->side) - top)};
}

static bool is_opaque_over(const Mosaic *mosaic, int32_t x, int32_t y, Rect cell) {
    const TerrainChunk *chunk =
        x >= 0 && y >= 0 && x < mosaic->range.width && y < mosaic->range.height
            ? mosaic->chunks[y * mosaic->range.width + x]
            : NULL;
    return chunk != NULL && sliced_texture_coverage(&chunk->sliced, chunk_area(mosaic, x, y),
                                                    cell) == COVERAGE_OPAQUE;
}

static Coverage probe_mosaic(const void *layer, Rect cell) {
    const Mosaic *mosaic = layer;
    const Rect shown = rect_overlap(cell, mosaic->clip);
    if (shown.width < cell.width || shown.height < cell.height) {
        return COVERAGE_PARTIAL;
    }
    const Vec2 first = {cell.x + 0.5F - mosaic->corner.x, cell.y + 0.5F - mosaic->corner.y};
    const int32_t right = floor_to_int((first.x + cell.width - 1) / mosaic->side);
    const int32_t bottom = floor_to_int((first.y + cell.height - 1) / mosaic->side);
    for (int32_t y = floor_to_int(first.y / mosaic->side); y <= bottom; y++) {
        for (int32_t x = floor_to_int(first.x / mosaic->side); x <= right; x++) {
            if (!is_opaque_over(mosaic, x, y, cell)) {
                return COVERAGE_PARTIAL;
            }
        }
    }
    return COVERAGE_OPAQUE;
}

void terrain_renderer_lay_out(const TerrainRenderer *terrain, const Camera *camera,
                              LayerStyle style, OcclusionGrid *occlusion, LayerRects *rects) {
    const ChunkCache *cache = &terrain->shown;
    const float painted = cache->scale;
    const float scale = camera_scaling_factor(camera);
    const float stretch = differs(painted, scale, CLOSE_ENOUGH) ? scale / painted : 1;
    Mosaic mosaic = {.range = chunks_in_view(cache, camera, 0),
                     .side = CHUNK_SIDE * stretch,
                     .clip = style.clip};
    const Vec2 first = {(float)(mosaic.range.x * CHUNK_SIDE), (float)(mosaic.range.y * CHUNK_SIDE)};
    const Vec2 corner = vec2_add_scaled(rect_centre(camera->viewport),
                                        vec2_add_scaled(first, camera->centre, -painted), stretch);
    mosaic.corner = (Vec2){(float)round_to_int(corner.x), (float)round_to_int(corner.y)};
    mosaic.chunks = chunk_cache_find(cache, mosaic.range);
    const int32_t first_patch = rects->count;
    for (int32_t i = 0; i < mosaic.range.width * mosaic.range.height; i++) {
        if (mosaic.chunks[i] != NULL) {
            layer_rects_add_texture(
                rects, occlusion, &mosaic.chunks[i]->sliced,
                chunk_area(&mosaic, i % mosaic.range.width, i / mosaic.range.width));
        }
    }
    layer_rects_apply_style(rects, first_patch, style);
    layer_rects_batch(rects, first_patch);
    for (int32_t i = 0; style.tint.alpha == 255 && i < mosaic.range.width * mosaic.range.height;
         i++) {
        if (mosaic.chunks[i] != NULL && mosaic.chunks[i]->sliced.texture != NULL) {
            occlusion_grid_hide(occlusion,
                                chunk_area(&mosaic, i % mosaic.range.width, i / mosaic.range.width),
                                probe_mosaic, &mosaic);
        }
    }
    free(mosaic.chunks);
}
