// The terrain in view, or any design layers that are baked like it.
//
// Chunks are painted at exactly the camera's scale and copied pixel for pixel. While the scale
// changes they are stretched; once it settles, a new set is painted over several frames and then
// takes over.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/view/map/chunk_cache.h"
#include "client/view/map/layer_rects.h"

// Start from a zeroed one.
typedef struct {
    ChunkCache shown;
    ChunkCache next; // being painted, or else the last one shown: the FOV often goes back
    float last_scale;
    uint64_t frame;
} TerrainRenderer;

// Afterwards every chunk in view is ready. The source must be the same on every call.
void terrain_renderer_update(TerrainRenderer *terrain, Canvas *canvas, ChunkSource source,
                             const Camera *camera);
void terrain_renderer_release(TerrainRenderer *terrain, Canvas *canvas);

// The pixels to a unit at which it is drawn: the camera's, or that of its chunks if that is close.
float terrain_renderer_scale(const TerrainRenderer *terrain, const Camera *camera);

void terrain_renderer_lay_out(const TerrainRenderer *terrain, const Camera *camera,
                              LayerStyle style, OcclusionGrid *occlusion, LayerRects *rects);
