#include "scenery/chunks.h"

enum {
    // In one column, so that each lies in one piece of memory.
    PAGE_CHUNKS = 32,
    MIN_KEPT = 12 * PAGE_CHUNKS, // 24 MiB
    KEPT_RANGES = 2,
    NO_PLACE = -1,
};

void chunks_init(ChunkSet *set, Subject subject, float scale) {
    *set = (ChunkSet){.scale = scale, .bake = subject.bake};
    if (subject.bake == NULL) {
        painter_init(&set->painter, subject.map, subject.theme, scale);
    }
}

void chunks_release(ChunkSet *set, Canvas *canvas) {
    for (int32_t i = 0; i < set->chunks.count; i++) {
        plate_release(&set->chunks.items[i].plate);
    }
    for (int32_t i = 0; i < set->pages.count; i++) {
        canvas_destroy_texture(canvas, set->pages.items[i].texture);
    }
    free(set->chunks.items);
    free(set->pages.items);
    free(set->free_places.items);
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

// An empty chunk: a new one, or the longest unused once there are `kept`.
static Chunk *claim_chunk(ChunkSet *set, int32_t kept) {
    if (set->chunks.count < kept) {
        return LIST_ADD(set->chunks);
    }
    Chunk *oldest = &set->chunks.items[0];
    for (int32_t i = 1; i < set->chunks.count; i++) {
        oldest =
            set->chunks.items[i].last_used < oldest->last_used ? &set->chunks.items[i] : oldest;
    }
    if (oldest->place != NO_PLACE) {
        *LIST_ADD(set->free_places) = oldest->place;
    }
    plate_release(&oldest->plate);
    return oldest;
}

static int32_t claim_place(ChunkSet *set, Canvas *canvas) {
    if (set->free_places.count == 0) {
        LIST_ADD(set->pages)->texture =
            canvas_create_blank_texture(canvas, CHUNK_SIDE, PAGE_CHUNKS * CHUNK_SIDE, false);
        for (int32_t i = 1; i <= PAGE_CHUNKS; i++) {
            *LIST_ADD(set->free_places) = set->pages.count * PAGE_CHUNKS - i;
        }
    }
    return set->free_places.items[--set->free_places.count];
}

static bool is_blank(const Image *image) {
    for (int32_t i = 0; i < image->width * image->height; i++) {
        if (image->pixels[i].alpha != 0) {
            return false;
        }
    }
    return true;
}

static void paint_chunk(ChunkSet *set, Canvas *canvas, Chunk *chunk) {
    const PixelRect area = {chunk->column * CHUNK_SIDE, chunk->row * CHUNK_SIDE, CHUNK_SIDE,
                            CHUNK_SIDE};
    Image image = set->bake != NULL ? bake_paint(set->bake, set->scale, area)
                                    : painter_paint(&set->painter, area);
    chunk->place = is_blank(&image) ? NO_PLACE : claim_place(set, canvas);
    if (chunk->place != NO_PLACE) {
        chunk->plate = plate_create(&image, set->pages.items[chunk->place / PAGE_CHUNKS].texture, 0,
                                    chunk->place % PAGE_CHUNKS * CHUNK_SIDE);
    }
    image_release(&image);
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
            Chunk *chunk = claim_chunk(set, MAX(KEPT_RANGES * total, MIN_KEPT));
            *chunk = (Chunk){.column = range.x + i % range.width,
                             .row = range.y + i / range.width,
                             .last_used = frame};
            paint_chunk(set, canvas, chunk);
        }
    }
    free(found);
    return missing <= budget;
}
