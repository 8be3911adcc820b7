// Draws a design's layers. Static layers that scroll together are baked into one set of chunks, and
// animated quads and tiles are drawn as triangles.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/view/map/map_textures.h"
#include "client/view/map/occlusion_grid.h"
#include "shared/map/design.h"

typedef struct DesignRenderer DesignRenderer;

typedef enum {
    DEPTH_FAR,   // behind the grid
    DEPTH_NEAR,  // the layers just behind the entities that move with the world
    DEPTH_FRONT, // in front of the entities
} LayerDepth;

// All three are borrowed until it is destroyed. The textures must be ready.
DesignRenderer *design_renderer_create(Canvas *canvas, const Design *design, MapTextures *textures);
void design_renderer_destroy(DesignRenderer *renderer);
void design_renderer_release_textures(DesignRenderer *renderer);

// Call once a frame for each depth, from the front, with the same occlusion grid. It creates the
// textures that it needs.
void design_renderer_update(DesignRenderer *renderer, LayerDepth depth, const Camera *camera,
                            Seconds time, OcclusionGrid *occlusion);
void design_renderer_draw(const DesignRenderer *renderer, LayerDepth depth);
