// Batched 2D drawing, in real pixels. Draws appear in order, and consecutive ones with the same
// texture and blending reach the renderer as one batch.
#pragma once

#include "client/platform/graphics/image.h"
#include "shared/base/error.h"

#include <SDL_render.h>

// Added to texture coordinates: the software renderer rounds them down, so a rounding error would
// shift an image by one texel.
#define TEXEL_EPSILON 0.01F

typedef struct Canvas Canvas;

typedef struct {
    Vec2 position;
    Colour colour; // multiplies the texture
    Vec2 uv;       // from 0 to 1
} Vertex;

// How triangles are filled. Without a GPU, filtering and blending are most of a frame's cost.
typedef struct {
    SDL_Texture *texture; // NULL for the vertex colours alone
    bool opaque;          // ignore alpha, which saves blending
} FillStyle;

// The renderer is borrowed, and must outlive the canvas.
Canvas *canvas_create(SDL_Renderer *renderer);
void canvas_destroy(Canvas *canvas);

// Corners go round the quad, clockwise from the top left if it is upright.
void canvas_quad(Canvas *canvas, FillStyle fill_style, const Vertex corners[4]);
void canvas_triangle(Canvas *canvas, FillStyle fill_style, Vertex a, Vertex b, Vertex c);
void canvas_rect(Canvas *canvas, FillStyle fill_style, Rect area, Rect uv, Colour colour);

// Blends part of a smooth texture into the unit square, wherever `transform` takes that.
void canvas_sprite(Canvas *canvas, SDL_Texture *texture, Rect uv, Transform transform,
                   Colour colour);

// Confines drawing to `area`, within any earlier clip, until the matching pop. Clips nest 8 deep.
void canvas_push_clip(Canvas *canvas, Rect area);
void canvas_pop_clip(Canvas *canvas);

// Multiplies the colours of all that is drawn until the next call. It starts as white.
void canvas_set_tint(Canvas *canvas, Colour tint);

// Submits the current batch to the renderer.
void canvas_flush(Canvas *canvas);

// Fills `image` with what has been drawn on the screen or the present target, from its top left.
// The alpha is undefined.
bool canvas_read_pixels(Canvas *canvas, Image *image, Error *error);

// A texture with the image's pixels, or NULL, after a log line, if the renderer has no room. Only a
// `smooth` one may be drawn scaled or rotated. Destroy it before the canvas.
SDL_Texture *canvas_create_texture(Canvas *canvas, const Image *image, bool smooth);
void canvas_destroy_texture(Canvas *canvas, SDL_Texture *texture);

// The same, with undefined pixels until texture_update puts an image's corner at (x, y).
SDL_Texture *canvas_create_blank_texture(Canvas *canvas, int32_t width, int32_t height,
                                         bool smooth);
void texture_update(SDL_Texture *texture, const Image *image, int32_t x, int32_t y);

// For render_target.h: creates a smooth texture that can be drawn on, and sends all draws to one,
// or to the screen with NULL. No clip may be open.
SDL_Texture *canvas_create_target(Canvas *canvas, int32_t width, int32_t height);
bool canvas_set_target(Canvas *canvas, SDL_Texture *target);

// Increases when the renderer loses its textures. Their owners must then recreate them.
uint32_t canvas_generation(const Canvas *canvas);
void canvas_lose_textures(Canvas *canvas);
