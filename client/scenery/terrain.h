// The terrain in view, or any design layers that are baked like it.
//
// Chunks are painted at exactly the camera's scale and copied pixel for pixel. While the scale
// changes they are stretched; once it settles, a new set is painted over several frames and then
// takes over.
#pragma once

#include "graphics/camera.h"
#include "scenery/chunks.h"

// Start from a zeroed one.
typedef struct {
    ChunkSet shown;
    ChunkSet next; // being painted, or else the last one shown: the FOV often goes back
    float last_scale;
    uint64_t frame;
} Terrain;

// Afterwards every chunk in view is ready. The subject is the same on every call.
void terrain_prepare(Terrain *terrain, Canvas *canvas, Subject subject, const Camera *camera);
void terrain_release(Terrain *terrain, Canvas *canvas);

void terrain_lay_out(const Terrain *terrain, const Camera *camera, Finish finish, Cover *cover,
                     Patches *patches);
