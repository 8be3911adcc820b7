// A design's layers in view. Still layers that move together are baked into one set of chunks;
// quads that follow an envelope are drawn as they are.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/view/map/map_textures.h"
#include "client/view/map/occlusion_grid.h"
#include "shared/map/design.h"

typedef struct DesignRenderer DesignRenderer;

typedef enum {
    DEPTH_FAR,   // behind the grid
    DEPTH_NEAR,  // the layers just behind the play that move with the world
    DEPTH_FRONT, // in front of the play
} LayerDepth;

// All three are borrowed until it is destroyed. The textures must be ready.
DesignRenderer *design_renderer_create(Canvas *canvas, const Design *design, MapTextures *textures);
void design_renderer_destroy(DesignRenderer *design_renderer);
void design_renderer_release_textures(DesignRenderer *design_renderer);

// Call once a frame for each depth, from the front, with one cover. It makes the textures it needs.
void design_renderer_update(DesignRenderer *design_renderer, LayerDepth depth, const Camera *camera,
                            Seconds time, OcclusionGrid *occlusion);
void design_renderer_draw(const DesignRenderer *design_renderer, LayerDepth depth);
