#include "client/view/map/props.h"

#include "client/view/map/prop_placement.h"

static void blit_at(const TerrainPainter *painter, const Image *top, Vec2 corner, bool mirrored,
                    PixelRect area, Image *image) {
    image_blit(image, top, round_to_int(corner.x * painter->scale) - area.x,
               round_to_int(corner.y * painter->scale) - area.y, mirrored);
}

static const Image *prop_image(const TerrainPainter *painter, int32_t index, int32_t size) {
    const ThemeProp *prop = &painter->theme->props[index];
    Image *image = &painter->props[index * PROP_SIZES + size];
    if (image->pixels == NULL) {
        *image =
            image_source_rasterise(&prop->source, painter->scale * prop_size_factor(prop, size));
    }
    return image;
}

static void scatter(const TerrainPainter *painter, int32_t index, PixelRect area, Image *image) {
    const float unit = 1 / painter->scale;
    const Rect world = {(float)area.x * unit, (float)area.y * unit, (float)area.width * unit,
                        (float)area.height * unit};
    const PixelRect tiles =
        prop_tiles_near(&painter->theme->props[index], rect_grow(world, 2 * unit));
    for (int32_t row = tiles.y; row < tiles.y + tiles.height; row++) {
        for (int32_t column = tiles.x; column < tiles.x + tiles.width; column++) {
            PlacedProp placed;
            if (prop_place(painter, index, column, row, &placed)) {
                blit_at(painter, prop_image(painter, index, placed.size),
                        (Vec2){placed.bounds.x, placed.bounds.y}, placed.mirrored, area, image);
            }
        }
    }
}

void props_paint(const TerrainPainter *painter, PropPlace place, PixelRect area, Image *image) {
    for (int32_t i = 0; i < painter->theme->prop_count; i++) {
        if (painter->theme->props[i].place == (int32_t)place) {
            scatter(painter, i, area, image);
        }
    }
}

void props_paint_hazards(const TerrainPainter *painter, PixelRect area, Image *image) {
    const PixelRect tiles = shading_tiles_near(painter, area, (Vec2){TILE_SIZE, TILE_SIZE});
    for (int32_t row = tiles.y; row < tiles.y + tiles.height; row++) {
        for (int32_t column = tiles.x; column < tiles.x + tiles.width; column++) {
            if (map_tile(painter->map, column, row) != TILE_DEATH) {
                continue;
            }
            const Material material = tile_is_wall(map_tile(painter->map, column, row + 1))
                                          ? MATERIAL_SPIKES
                                          : MATERIAL_BURR;
            const Vec2 centre = {((float)column + 0.5F) * TILE_SIZE,
                                 ((float)row + 0.5F) * TILE_SIZE};
            const Vec2 corner =
                vec2_add_scaled(centre, painter->theme->materials[material].size, -0.5F);
            blit_at(painter, &painter->materials[material], corner, false, area, image);
        }
    }
}
