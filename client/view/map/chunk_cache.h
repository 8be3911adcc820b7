// Terrain at one scale, in square chunks that are painted when asked for. They share a few
// textures, because a change of texture costs a software driver more than a chunk's pixels do.
#pragma once

#include "client/view/map/layer_baker.h"
#include "client/view/map/sliced_texture.h"
#include "client/view/map/terrain_painter.h"

// In pixels: small enough for several to be painted within a frame.
enum { CHUNK_SIDE = 128 };

typedef struct {
    int32_t column, row;
    SlicedTexture sliced;
    int32_t slot;       // in the pages; a blank chunk has none
    uint64_t last_used; // a frame number
} TerrainChunk;

typedef struct {
    SDL_Texture *texture; // NULL if the renderer had no room
} ChunkPage;

// What chunks show: some design layers, or else a map in a theme. All of it is borrowed.
typedef struct {
    const LayerBaker *baker;
    const Map *map;
    const Theme *theme;
    MarkDisplay marks;
    TerrainPart part;
} ChunkSource;

// A zeroed one is empty.
typedef struct {
    float scale; // pixels per world unit
    const LayerBaker *baker;
    TerrainPainter painter; // if there is no baker
    LIST(TerrainChunk) chunks;
    LIST(ChunkPage) pages;
    LIST(int32_t) free_slots;
} ChunkCache;

void chunk_cache_init(ChunkCache *cache, ChunkSource source, float scale);
void chunk_cache_release(ChunkCache *cache, Canvas *canvas);

// Paints up to `budget` of the chunks missing from `range`, and returns whether none is left. The
// set grows to a few times the size of the range; after that, the least recently used chunks are
// evicted.
bool chunk_cache_paint(ChunkCache *cache, Canvas *canvas, PixelRect range, int32_t budget,
                       uint64_t frame);

// The chunks of `range`, row by row, with NULL where there is none. Release the array with free().
TerrainChunk **chunk_cache_find(const ChunkCache *cache, PixelRect range);
