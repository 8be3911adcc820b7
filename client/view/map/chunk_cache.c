#include "client/view/map/chunk_cache.h"

enum {
    // In one column, so that each lies in one piece of memory.
    PAGE_CHUNKS = 32,
    MIN_KEPT = 12 * PAGE_CHUNKS, // 24 MiB
    KEPT_RANGES = 2,
    NO_SLOT = -1,
};

void chunk_cache_init(ChunkCache *cache, ChunkSource source, float scale) {
    *cache = (ChunkCache){.scale = scale, .baker = source.baker};
    if (source.baker == NULL) {
        terrain_painter_init(&cache->painter, source.map, source.theme, source.marks, scale);
        cache->painter.part = source.part;
    }
}

void chunk_cache_release(ChunkCache *cache, Canvas *canvas) {
    for (int32_t i = 0; i < cache->chunks.count; i++) {
        sliced_texture_release(&cache->chunks.items[i].sliced);
    }
    for (int32_t i = 0; i < cache->pages.count; i++) {
        canvas_destroy_texture(canvas, cache->pages.items[i].texture);
    }
    free(cache->chunks.items);
    free(cache->pages.items);
    free(cache->free_slots.items);
    terrain_painter_release(&cache->painter);
    *cache = (ChunkCache){0};
}

TerrainChunk **chunk_cache_find(const ChunkCache *cache, PixelRect range) {
    TerrainChunk **found = NEW_ARRAY(TerrainChunk *, range.width * range.height);
    for (int32_t i = 0; i < cache->chunks.count; i++) {
        TerrainChunk *chunk = &cache->chunks.items[i];
        const int32_t x = chunk->column - range.x;
        const int32_t y = chunk->row - range.y;
        if (x >= 0 && y >= 0 && x < range.width && y < range.height) {
            found[y * range.width + x] = chunk;
        }
    }
    return found;
}

// An empty chunk: a new one, or the least recently used once there are `kept`.
static TerrainChunk *allocate_chunk(ChunkCache *cache, int32_t kept) {
    if (cache->chunks.count < kept) {
        return LIST_ADD(cache->chunks);
    }
    TerrainChunk *oldest = &cache->chunks.items[0];
    for (int32_t i = 1; i < cache->chunks.count; i++) {
        oldest =
            cache->chunks.items[i].last_used < oldest->last_used ? &cache->chunks.items[i] : oldest;
    }
    if (oldest->slot != NO_SLOT) {
        *LIST_ADD(cache->free_slots) = oldest->slot;
    }
    sliced_texture_release(&oldest->sliced);
    return oldest;
}

static int32_t allocate_slot(ChunkCache *cache, Canvas *canvas) {
    if (cache->free_slots.count == 0) {
        LIST_ADD(cache->pages)->texture =
            canvas_create_blank_texture(canvas, CHUNK_SIDE, PAGE_CHUNKS * CHUNK_SIDE, false);
        for (int32_t i = 1; i <= PAGE_CHUNKS; i++) {
            *LIST_ADD(cache->free_slots) = cache->pages.count * PAGE_CHUNKS - i;
        }
    }
    return cache->free_slots.items[--cache->free_slots.count];
}

static bool is_blank(const Image *image) {
    for (int32_t i = 0; i < image->width * image->height; i++) {
        if (image->pixels[i].alpha != 0) {
            return false;
        }
    }
    return true;
}

static void paint_chunk(ChunkCache *cache, Canvas *canvas, TerrainChunk *chunk) {
    const PixelRect area = {chunk->column * CHUNK_SIDE, chunk->row * CHUNK_SIDE, CHUNK_SIDE,
                            CHUNK_SIDE};
    Image image = cache->baker != NULL ? layer_baker_paint(cache->baker, cache->scale, area)
                                       : terrain_painter_paint(&cache->painter, area);
    chunk->slot = is_blank(&image) ? NO_SLOT : allocate_slot(cache, canvas);
    if (chunk->slot != NO_SLOT) {
        chunk->sliced =
            sliced_texture_create(&image, cache->pages.items[chunk->slot / PAGE_CHUNKS].texture, 0,
                                  chunk->slot % PAGE_CHUNKS * CHUNK_SIDE);
    }
    image_release(&image);
}

bool chunk_cache_paint(ChunkCache *cache, Canvas *canvas, PixelRect range, int32_t budget,
                       uint64_t frame) {
    const int32_t total = range.width * range.height;
    TerrainChunk **found = chunk_cache_find(cache, range);
    for (int32_t i = 0; i < total; i++) {
        if (found[i] != NULL) {
            found[i]->last_used = frame;
        }
    }
    int32_t missing = 0;
    for (int32_t i = 0; i < total; i++) {
        if (found[i] == NULL && missing++ < budget) {
            TerrainChunk *chunk = allocate_chunk(cache, MAX(KEPT_RANGES * total, MIN_KEPT));
            *chunk = (TerrainChunk){.column = range.x + i % range.width,
                                    .row = range.y + i / range.width,
                                    .last_used = frame};
            paint_chunk(cache, canvas, chunk);
        }
    }
    free(found);
    return missing <= budget;
}
