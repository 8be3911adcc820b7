// Quads that move, as triangles made anew each frame and cut down to what can be seen.
#pragma once

#include "client/view/map/layer_rects.h"
#include "client/view/map/map_textures.h"

typedef struct {
    SDL_Texture *texture;
    Vertex corners[3];
} Triangle;

typedef LIST(Triangle) TriangleMesh;

// What is left of a frame's allowance, so that no map can make one take minutes.
typedef struct {
    int32_t pieces;
    float pixels;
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

// Appends to the mesh, which borrows the artwork's textures.
void animated_quads_build(TriangleMesh *mesh, const DesignQuads *quads, const QuadContext *context);
void animated_quads_draw(const TriangleMesh *mesh, Canvas *canvas);
