// Builds triangles for a design's animated quads and tiles each frame, clipped to what is visible.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/view/map/layer_baker.h"
#include "client/view/map/layer_rects.h"
#include "client/view/map/map_textures.h"

typedef struct {
    SDL_Texture *texture;
    Vertex corners[3];
} Triangle;

typedef LIST(Triangle) TriangleMesh;

// The work that a frame may still do, so that no map can make one take minutes.
typedef struct {
    int32_t polygons;
    float pixels;
    int64_t cells;
} QuadBudget;

typedef struct {
    const Design *design;
    MapTextures *textures;
    Seconds time;
    Transform transform; // from the layer's units to pixels
    Colour tint;
    const LayerRects *visible_rects; // the parts of the screen where the layer shows
    QuadBudget *budget;
} QuadContext;

QuadBudget animated_quads_budget(Rect viewport);

// Both append to the mesh, which borrows the textures.
void animated_quads_build(TriangleMesh *mesh, const DesignQuads *quads, const QuadContext *context);
// The animated tiles of the last of `layers`, or all its tiles, at `scale` pixels to a unit. It
// uses no transform.
void animated_tiles_build(TriangleMesh *mesh, const LayerBaker *layers, const Camera *camera,
                          float scale, bool includes_still, const QuadContext *context);

void animated_quads_draw(const TriangleMesh *mesh, Canvas *canvas);
