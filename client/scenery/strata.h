// A design's layers in view. Still layers that move together are baked into one set of chunks;
// quads that follow an envelope are drawn as they are.
#pragma once

#include "graphics/camera.h"
#include "map/design.h"
#include "scenery/plate.h"

typedef struct Strata Strata;

typedef enum {
    DEPTH_FAR,   // behind the grid
    DEPTH_NEAR,  // the layers just behind the play that move with the world
    DEPTH_FRONT, // in front of the play
} Depth;

// The canvas and the design are borrowed until it is destroyed. Fails as artwork_create does.
Strata *strata_create(Canvas *canvas, const Design *design, Error *error);
void strata_destroy(Strata *strata);
void strata_release_textures(Strata *strata);

// Call once a frame for each depth, from the front, with one cover. It makes the textures it needs.
void strata_lay_out(Strata *strata, Depth depth, const Camera *camera, Seconds time, Cover *cover);
void strata_draw(const Strata *strata, Depth depth);
