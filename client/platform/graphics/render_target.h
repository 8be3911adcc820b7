// A texture that is drawn into once, and then drawn as often as needed, whole or masked. It is
// opaque: SDL's software renderer cannot correctly blend a texture that was itself drawn with
// blending.
#pragma once

#include "client/platform/graphics/canvas.h"

// A zeroed one is empty, and draws nothing. Release any other before its canvas.
typedef struct {
    SDL_Texture *texture;
    int32_t width, height; // in pixels
    uint32_t generation;
} RenderTarget;

// Whether it holds an image of that size. A renderer reset invalidates it, so check each frame, and
// redraw it if needed.
bool render_target_is_valid(const RenderTarget *target, const Canvas *canvas, int32_t width,
                            int32_t height);

// Fills it with `backdrop`, and sends everything drawn on the canvas to it, from its own top left,
// until offscreen_end. No clip may be open. Returns false, and needs no end, if the renderer has no
// room.
bool render_target_begin(RenderTarget *target, Canvas *canvas, int32_t width, int32_t height,
                         Colour backdrop);
void render_target_end(Canvas *canvas);

// Fills `area`, with corners rounded by `radius`; half the side makes a circle. It is sharpest at
// its own size.
void render_target_draw(const RenderTarget *target, Canvas *canvas, Rect area, float radius,
                        Colour tint);

void render_target_release(RenderTarget *target, Canvas *canvas);
