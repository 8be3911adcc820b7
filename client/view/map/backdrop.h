// The sky and the parallax layers. They are far away, so they follow the window's size but not the
// FOV.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/view/map/layer_rects.h"
#include "client/view/map/theme.h"

// Start from a zeroed one.
typedef struct {
    uint64_t seed; // from theme_seed: chooses among each layer's pictures and positions
    SDL_Texture *textures[THEME_MAX_LAYERS];
    SlicedTexture layers[THEME_MAX_LAYERS];
    float scale;      // the window scaling at which the layers were rasterised
    float last_scale; // the previous frame's
    int32_t steady_frames;
} Backdrop;

// Rasterises the layers, and does so again once a resized window has settled.
void backdrop_update(Backdrop *backdrop, Canvas *canvas, const Theme *theme, const Camera *camera);
void backdrop_release(Backdrop *backdrop, Canvas *canvas);

// `map_size` is in world units.
void backdrop_lay_out(const Backdrop *backdrop, const Theme *theme, const Camera *camera,
                      Vec2 map_size, Seconds time, OcclusionGrid *occlusion, LayerRects *rects);
