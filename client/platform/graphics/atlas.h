// Small images packed into a few large textures, so that drawing them batches.
#pragma once

#include "client/platform/graphics/canvas.h"

enum { ATLAS_MAX_PAGES = 8 };

// An image's place in the atlas. A zeroed one draws nothing.
typedef struct {
    SDL_Texture *texture;
    Rect uv;
    Rect area; // the part of the image that was kept, in its own pixels
} AtlasEntry;

// Start from `(Atlas){.side = 1024}`. The side is a power of two, so that coordinates are exact.
typedef struct {
    int32_t side;
    SDL_Texture *pages[ATLAS_MAX_PAGES];
    int32_t page_count;
    int32_t shelf_x, shelf_y, shelf_height; // the row being filled, on the last page
} Atlas;

// Stores the image's visible part. Returns false if the atlas is full. An image that is blank, or
// larger than a page, gives an entry that draws nothing.
bool atlas_add(Atlas *atlas, Canvas *canvas, const Image *image, AtlasEntry *entry);

// Destroys the pages, which invalidates every entry.
void atlas_clear(Atlas *atlas, Canvas *canvas);

// `transform` takes the image's pixels to the canvas's.
void atlas_draw(Canvas *canvas, const AtlasEntry *entry, Transform transform, Colour colour);
