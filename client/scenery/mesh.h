// Quads that move, as triangles made anew each frame and cut down to what can be seen.
#pragma once

#include "scenery/artwork.h"
#include "scenery/plate.h"

typedef struct {
    SDL_Texture *texture;
    Vertex corners[3];
} Facet;

typedef LIST(Facet) Mesh;

// What is left of a frame's allowance, so that no map can make one take minutes.
typedef struct {
    int32_t pieces;
    float pixels;
} MeshBudget;

typedef struct {
    const Design *design;
    Artwork *artwork;
    Seconds time;
    Transform place; // from the layer's units to pixels
    Colour tint;
    const Patches *windows; // the parts of the screen where the layer shows
    MeshBudget *budget;
} MeshView;

MeshBudget mesh_budget(Rect viewport);

// Appends to the mesh, which borrows the artwork's textures.
void mesh_add_quads(Mesh *mesh, const DesignQuads *quads, const MeshView *view);
void mesh_draw(const Mesh *mesh, Canvas *canvas);
