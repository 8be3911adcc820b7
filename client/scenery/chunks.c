#include "scenery/chunks.h"

enum {
    PAGE_COLUMNS = 8,
    PAGE_CHUNKS = PAGE_COLUMNS * PAGE_COLUMNS,
    MIN_KEPT = 6 * PAGE_CHUNKS, // 24 MiB
    KEPT_RANGES = 2,
};

void chunks_release(ChunkSet *set, Canvas *canvas) {
    for (int32_t i = 0; i < set->chunks.count; i++) {
        plate_release(&set->chunks.items[i].plate);
    }
    for (int32_t i = 0; i < set->pages.count; i++) {
        canvas_destroy_texture(canvas, set->pages.items[i].texture);
    }
    free(set->chunks.items);
    free(set->pages.items);
    painter_release(&set->painter);
    *set = (ChunkSet){0};
}

Chunk **chunks_find(const ChunkSet *set, PixelRect range) {
    Chunk **found = NEW_ARRAY(Chunk *, range.width * range.height);
    for (int32_t i = 0; i < set->chunks.count; i++) {
        Chunk *chunk = &set->chunks.items[i];
        const int32_t x = chunk->column - range.x;
        const int32_t y = chunk->row - range.y;
        if (x >= 0 && y >= 0 && x < range.width && y < range.height) {
            found[y * range.width + x] = chunk;
        }
    }
    return found;
}

// The index of an empty chunk: a new one, or the longest unused once there are `kept`.
static int32_t claim_place(ChunkSet *set, Canvas *canvas, int32_t kept) {
    if (set->chunks.count < kept) {
        if (set->chunks.count == set->pages.count * PAGE_CHUNKS) {
            const int32_t side = PAGE_COLUMNS * CHUNK_SIDE;
            LIST_ADD(set->pages)->texture = canvas_create_blank_texture(canvas, side, side, false);
        }
        *LIST_ADD(set->chunks) = (Chunk){0};
        return set->chunks.count - 1;
    }
    int32_t oldest = 0;
    for (int32_t i = 1; i < set->chunks.count; i++) {
        oldest = set->chunks.items[i].last_used < set->chunks.items[oldest].last_used ? i : oldest;
    }
    plate_release(&set->chunks.items[oldest].plate);
    return oldest;
}

static void paint_chunk(ChunkSet *set, int32_t place, Chunk chunk) {
    const PixelRect area = {chunk.column * CHUNK_SIDE, chunk.row * CHUNK_SIDE, CHUNK_SIDE,
                            CHUNK_SIDE};
    Image image = painter_paint(&set->painter, area);
    chunk.plate = plate_create(&image, set->pages.items[place / PAGE_CHUNKS].texture,
                               place % PAGE_COLUMNS * CHUNK_SIDE,
                               place % PAGE_CHUNKS / PAGE_COLUMNS * CHUNK_SIDE);
    image_release(&image);
    set->chunks.items[place] = chunk;
}

bool chunks_paint(ChunkSet *set, Canvas *canvas, PixelRect range, int32_t budget, uint64_t frame) {
    const int32_t total = range.width * range.height;
    Chunk **found = chunks_find(set, range);
    for (int32_t i = 0; i < total; i++) {
        if (found[i] != NULL) {
            found[i]->last_used = frame;
        }
    }
    int32_t missing = 0;
    for (int32_t i = 0; i < total; i++) {
        if (found[i] == NULL && missing++ < budget) {
            paint_chunk(set, claim_place(set, canvas, MAX(KEPT_RANGES * total, MIN_KEPT)),
                        (Chunk){.column = range.x + i % range.width,
                                .row = range.y + i / range.width,
                                .last_used = frame});
        }
    }
    free(found);
    return missing <= budget;
}
