// Terrain at one scale, in square chunks that are painted when asked for. They share a few
// textures, because a change of texture costs a software driver more than a chunk's pixels do.
#pragma once

#include "scenery/bake.h"
#include "scenery/painter.h"
#include "scenery/plate.h"

// In pixels: small enough for several to be painted within a frame.
enum { CHUNK_SIDE = 128 };

typedef struct {
    int32_t column, row;
    Plate plate;
    int32_t place;      // in the pages; a blank chunk has none
    uint64_t last_used; // a frame number
} Chunk;

typedef struct {
    SDL_Texture *texture; // NULL if the renderer had no room
} ChunkPage;

// What chunks show: some design layers, or else a map in a theme. All of it is borrowed.
typedef struct {
    const Bake *bake;
    const Map *map;
    const Theme *theme;
} Subject;

// A zeroed one is empty.
typedef struct {
    float scale; // pixels per world unit
    const Bake *bake;
    Painter painter; // if there is no bake
    LIST(Chunk) chunks;
    LIST(ChunkPage) pages;
    LIST(int32_t) free_places;
} ChunkSet;

void chunks_init(ChunkSet *set, Subject subject, float scale);
void chunks_release(ChunkSet *set, Canvas *canvas);

// Paints up to `budget` of the chunks missing from `range`, and returns whether none is left. The
// set grows to a few times the size of the range; after that, the longest unused chunks are painted
// over.
bool chunks_paint(ChunkSet *set, Canvas *canvas, PixelRect range, int32_t budget, uint64_t frame);

// The chunks of `range`, row by row, with NULL where there is none. Release the array with free().
Chunk **chunks_find(const ChunkSet *set, PixelRect range);
