// The terrain painter's state, and the helpers that its passes share. They are inline because most
// run for every pixel.
#pragma once

#include "client/view/map/cave_mask.h"
#include "client/view/map/mark_display.h"
#include "client/view/map/theme.h"

enum { PROP_SIZES = 3 };

typedef struct LandmarkPicture LandmarkPicture;

// The scenery is the back walls and the landmarks that stand behind the rock.
typedef enum { TERRAIN_WHOLE, TERRAIN_SCENERY, TERRAIN_WITHOUT_SCENERY } TerrainPart;

// A theme's images at one scale. A zeroed painter is empty.
typedef struct {
    const Map *map;
    const Theme *theme;
    MarkDisplay marks;
    TerrainPart part;    // that it paints
    float scale;         // pixels per world unit
    bool has_race_tiles; // freeze tiles or race marks; without, MATERIAL_TILE_ICONS is empty
    Image materials[MATERIAL_COUNT];
    Image *props; // PROP_SIZES for each of the theme's, empty until they are needed
    CaveMask *caves;
    uint64_t seed;
    LIST(LandmarkPicture) landmarks;
} TerrainPainter;

// The tiles from which something `margin` units away could touch `area`.
static inline PixelRect shading_tiles_near(const TerrainPainter *painter, PixelRect area,
                                           Vec2 margin) {
    const float scale = painter->scale;
    const int32_t left = floor_to_int(((float)area.x / scale - margin.x) / TILE_SIZE);
    const int32_t top = floor_to_int(((float)area.y / scale - margin.y) / TILE_SIZE);
    const int32_t right =
        ceil_to_int(((float)(area.x + area.width) / scale + margin.x) / TILE_SIZE);
    const int32_t bottom =
        ceil_to_int(((float)(area.y + area.height) / scale + margin.y) / TILE_SIZE);
    return (PixelRect){left, top, right - left, bottom - top};
}

// The colour at a point, given in units from its tile's corner.
typedef Colour TileShader(const void *context, Vec2 in_tile);

static inline bool is_wall(const Map *map, int32_t column, int32_t row) {
    return tile_is_wall(map_tile(map, column, row));
}

static inline bool is_not_wall(const Map *map, int32_t column, int32_t row) {
    return !is_wall(map, column, row);
}

// How much of a pixel is covered by a shape whose edge is `depth` units behind it.
static inline float shading_coverage(const TerrainPainter *painter, float depth) {
    return saturate(depth * painter->scale + 0.5F);
}

// A repeating material at a point in the world.
static inline Colour shading_sample(const TerrainPainter *painter, Material material, Vec2 point) {
    const Image *image = &painter->materials[material];
    const Vec2 size = painter->theme->materials[material].size;
    const Vec2 repeats = {point.x / size.x, point.y / size.y};
    const int32_t x = (int32_t)((repeats.x - (float)floor_to_int(repeats.x)) * (float)image->width);
    const int32_t y =
        (int32_t)((repeats.y - (float)floor_to_int(repeats.y)) * (float)image->height);
    return *image_at(image, MIN(x, image->width - 1), MIN(y, image->height - 1));
}

// The first pixel whose centre lies in a row or a column of tiles.
static inline int32_t shading_first_pixel(const TerrainPainter *painter, int32_t tile) {
    return round_to_int((float)(tile * TILE_SIZE) * painter->scale);
}

// Paints the tile's pixels over `image`, which shows `area`.
static inline void shade_tile(const TerrainPainter *painter, int32_t column, int32_t row,
                              TileShader *shade, const void *context, PixelRect area,
                              Image *image) {
    const float pixel_size = 1 / painter->scale;
    const int32_t left = MAX(shading_first_pixel(painter, column), area.x);
    const int32_t top = MAX(shading_first_pixel(painter, row), area.y);
    const int32_t right = MIN(shading_first_pixel(painter, column + 1), area.x + area.width);
    const int32_t bottom = MIN(shading_first_pixel(painter, row + 1), area.y + area.height);
    for (int32_t y = top; y < bottom; y++) {
        const float down = ((float)y + 0.5F) * pixel_size - (float)(row * TILE_SIZE);
        for (int32_t x = left; x < right; x++) {
            const float across = ((float)x + 0.5F) * pixel_size - (float)(column * TILE_SIZE);
            Colour *pixel = image_at(image, x - area.x, y - area.y);
            *pixel = colour_over(shade(context, (Vec2){across, MAX(down, 0)}), *pixel);
        }
    }
}
