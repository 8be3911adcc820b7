// A set of images drawn from one atlas, each rasterised near the size at which it is drawn. Sizes
// come in levels a third of an octave apart. A draw uses the nearest cached level and requests the
// ideal one, which the next sprites_update rasterises. So a sprite is sharp in the world, in the
// HUD and in a large preview at once.
#pragma once

#include "client/platform/graphics/canvas.h"
#include "client/platform/graphics/sprite_sheet.h"
#include "shared/base/error.h"

typedef struct Sprites Sprites;

// Zero is no sprite, which draws nothing.
typedef int32_t Sprite;

// The canvas is borrowed, and must outlive the group.
Sprites *sprites_create(Canvas *canvas);
void sprites_destroy(Sprites *sprites);

// `size` is as for image_source_load. A positive `outline` is the width, in units, of the
// silhouette that sprite_draw_silhouette draws. Returns zero on failure.
Sprite sprites_add(Sprites *sprites, const char *path, Vec2 size, float outline, Error *error);

// For a player's file, which may be large and never drawn. The update after its first draw loads
// it, and keeps only its pixels at the largest size drawn. `placeholder` is drawn until then, and
// from then on if loading fails, which raises an alert.
Sprite sprites_add_lazy(Sprites *sprites, const char *path, Vec2 size, float outline,
                        Sprite placeholder, Error *error);

// A lazy sprite that is drawn only through its cells. `size` is such that no cell is drawn larger
// than its share of it. Check the file with sprite_sheet_measure first.
Sprite sprites_add_sheet(Sprites *sprites, const char *path, Vec2 size);

// It draws nothing until the sheet has loaded. `cell` is borrowed.
Sprite sprites_add_cell(Sprites *sprites, Sprite sheet, const SheetCell *cell);

// Whether it can be drawn now. If not, it starts to load as if it had been drawn at `transform`.
bool sprite_request(Sprites *sprites, Sprite sprite, Transform transform);

// Of a cell, as image_main_colour and image_coverage. Until it has been drawn, it counts as white
// and fully covered.
Colour sprite_main_colour(const Sprites *sprites, Sprite cell);
float sprite_coverage(const Sprites *sprites, Sprite cell);

// Makes lazy sprites load on a worker thread, so that no update waits. Call it before the first
// draw.
void sprites_load_in_background(Sprites *sprites);

// Blocks until the loads that have started are done, so that the next update takes them.
void sprites_wait(Sprites *sprites);

// Starts and collects loads, and rasterises the requested levels. `scale` is the pixels per unit
// that new sprites start with.
void sprites_update(Sprites *sprites, float scale);

// The same, but it rasterises only a few new sprites. The others are rasterised when first drawn.
void sprites_update_gradually(Sprites *sprites, float scale);

// The draws that follow ask for no more pixels per unit than this, however large they are, so that
// they cannot fill the atlas. 0 lifts the limit.
void sprites_limit_scale(Sprites *sprites, float max_scale);

// `transform` takes units, measured from the image's centre, to pixels.
void sprite_draw(Sprites *sprites, Sprite sprite, Transform transform, Colour tint);

// The shape grown by its outline, in one colour.
void sprite_draw_silhouette(Sprites *sprites, Sprite sprite, Transform transform, Colour colour);

// The shape grown by `distance` units, in one colour; by 0, the image itself, tinted. Below a pixel
// to a unit the growth shrinks more slowly than the shape, so that it still shows. A sprite may be
// drawn with up to five distances.
void sprite_draw_grown(Sprites *sprites, Sprite sprite, float distance, Transform transform,
                       Colour colour);

// The silhouette in the outline colour, then the image.
void sprite_draw_outlined(Sprites *sprites, Sprite sprite, Transform transform, Colour tint);
