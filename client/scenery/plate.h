// Large pictures, drawn with as few pixels as possible. Without a GPU each full-screen layer costs
// milliseconds, so layers are first laid out from front to back over a coarse grid of cells. What
// is empty or hidden is never drawn, what is opaque is drawn without blending, and what is of one
// colour is drawn without its texture.
#pragma once

#include "base/memory.h"
#include "graphics/canvas.h"
#include "scenery/pieces.h"

// A picture in a texture, which knows where it is empty or opaque. A zeroed plate is empty.
typedef struct {
    SDL_Texture *texture; // borrowed; NULL if the picture is blank
    Rect uv;
    int32_t width, height;
    int32_t columns, rows;
    uint8_t *fills; // a Fill for each block
    Pieces pieces;
} Plate;

// Which cells of a viewport nearer layers have hidden. Start from a zeroed one.
typedef struct {
    Rect viewport;
    int32_t cell_side, columns, rows;
    LIST(bool) hidden;
} Cover;

typedef struct {
    Paint paint;
    Rect area, uv;
    Colour top, bottom;
} Patch;

// The visible pieces of some layers, nearest first.
typedef LIST(Patch) Patches;

// How a layer is shown.
typedef struct {
    Rect clip; // on whole pixels
    Colour tint;
} Finish;

// The part that they share, which may be empty.
static inline Rect rect_overlap(Rect a, Rect b) {
    const float left = MAX(a.x, b.x);
    const float top = MAX(a.y, b.y);
    return (Rect){left, top, MIN(a.x + a.width, b.x + b.width) - left,
                  MIN(a.y + a.height, b.y + b.height) - top};
}

static inline bool rect_is_empty(Rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

// Copies the image into the part of `texture` whose corner is at (x, y).
Plate plate_create(const Image *image, SDL_Texture *texture, int32_t x, int32_t y);
void plate_release(Plate *plate);

// Starts a frame, with nothing hidden.
void cover_reset(Cover *cover, Rect viewport);
void cover_release(Cover *cover);

// The fill of a layer over `cell`, which is in pixels.
typedef Fill FillProbe(const void *layer, Rect cell);

// Hides the cells over which the layer is opaque. Call it after laying all of the layer out.
void cover_hide(Cover *cover, Rect area, FillProbe *probe, const void *layer);

// The fill of the plate, stretched over `area`, where that overlaps `cell`.
Fill plate_fill(const Plate *plate, Rect area, Rect cell);

// Both add what is not hidden, behind all that came before. `area` lies on whole pixels.
void patches_add_plate(Patches *patches, const Cover *cover, const Plate *plate, Rect area);
void patches_add_gradient(Patches *patches, const Cover *cover, Rect area, Colour top,
                          Colour bottom);

// Clips and tints the plates' patches from `first` on.
void patches_finish(Patches *patches, int32_t first, Finish finish);

// Reorders the patches from `first` on, which must not overlap, into as few batches as can be.
void patches_group(Patches *patches, int32_t first);

// From back to front.
void patches_draw(const Patches *patches, Canvas *canvas);
