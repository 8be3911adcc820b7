// A design's images, decoded. Tile mipmaps and textures are created on first use.
#pragma once

#include "client/platform/graphics/canvas.h"
#include "client/view/map/mipmap.h"
#include "shared/map/design.h"

typedef struct MapTextures MapTextures;
typedef struct MapPicture MapPicture; // a whole image, or one of its tiles

typedef struct {
    SDL_Texture *texture; // NULL if the image is blank or the renderer has no room
    Rect visible;         // the part that is not transparent, from 0 to 1
} MapTexture;

// The images that are missing, damaged or too large. They are drawn as transparent.
typedef struct {
    int32_t count;
    bool includes_terrain; // one is used by a tile layer or an image layer
    Error first;
} LostImages;

// Starts decoding the images that the layers use: on a worker thread, unless they are small. The
// canvas and the design are borrowed until it is destroyed.
MapTextures *map_textures_create(Canvas *canvas, const Design *design);
void map_textures_destroy(MapTextures *textures);

// NULL while it is loading. The calls after the next need it to have finished.
const LostImages *map_textures_poll(MapTextures *textures);
// Blocks until the next poll will not be NULL.
void map_textures_wait(MapTextures *textures);

// Destroys the SDL textures, and keeps the decoded images.
void map_textures_unload(MapTextures *textures);

// Each takes what some layer uses, and returns what `textures` owns.
MapPicture *map_textures_of_image(MapTextures *textures, int32_t image);
MapPicture *map_textures_of_tile(MapTextures *textures, DesignCell cell);
// NULL for a quad of plain colour.
MapPicture *map_textures_of_quad(MapTextures *textures, const DesignQuad *quad, int64_t time_ms);

// NULL if the picture is.
const Mipmap *map_textures_mipmap(const MapPicture *picture);
MapTexture map_textures_get(MapTextures *textures, MapPicture *picture, int32_t level);

// The furthest that any tile reaches from the corner of its cell, in its image's pixels.
int32_t map_textures_tile_extent(const MapTextures *textures);
