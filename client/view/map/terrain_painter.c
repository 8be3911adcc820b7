#include "client/view/map/terrain_painter.h"

#include "client/view/map/cave_backdrop.h"
#include "client/view/map/landmarks.h"
#include "client/view/map/props.h"
#include "client/view/map/race_tile_icons.h"
#include "client/view/map/race_tiles.h"
#include "client/view/map/rock_shader.h"

void terrain_painter_init(TerrainPainter *painter, const Map *map, const Theme *theme,
                          MarkDisplay marks, float scale) {
    *painter = (TerrainPainter){.map = map,
                                .theme = theme,
                                .marks = marks,
                                .scale = scale,
                                .has_race_tiles = race_tiles_present(map, marks)};
    for (Material material = 0; material < MATERIAL_TILE_ICONS; material++) {
        painter->materials[material] = image_source_rasterise(&theme->materials[material], scale);
    }
    if (painter->has_race_tiles) {
        painter->materials[MATERIAL_TILE_ICONS] =
            tile_icons_rasterise(&theme->materials[MATERIAL_TILE_ICONS], scale);
    }
    painter->props = NEW_ARRAY(Image, THEME_MAX_PROPS * PROP_SIZES);
    painter->caves = cave_mask_create(map);
    painter->seed = theme_seed(map->name);
    landmarks_load(painter);
}

void terrain_painter_release(TerrainPainter *painter) {
    for (Material material = 0; material < MATERIAL_COUNT; material++) {
        image_release(&painter->materials[material]);
    }
    for (int32_t i = 0; painter->props != NULL && i < THEME_MAX_PROPS * PROP_SIZES; i++) {
        image_release(&painter->props[i]);
    }
    free(painter->props);
    cave_mask_destroy(painter->caves);
    landmarks_release(painter);
    *painter = (TerrainPainter){0};
}

typedef void TilePainter(const TerrainPainter *painter, int32_t column, int32_t row, PixelRect area,
                         Image *image);

static void paint_tiles(const TerrainPainter *painter, TilePainter *paint, PixelRect area,
                        Image *image) {
    const PixelRect tiles = shading_tiles_near(painter, area, (Vec2){0});
    for (int32_t row = tiles.y; row < tiles.y + tiles.height; row++) {
        for (int32_t column = tiles.x; column < tiles.x + tiles.width; column++) {
            paint(painter, column, row, area, image);
        }
    }
}

Image terrain_painter_paint(const TerrainPainter *painter, PixelRect area) {
    Image image = image_create(area.width, area.height);
    if (painter->part != TERRAIN_WITHOUT_SCENERY) {
        paint_tiles(painter, cave_backdrop_paint, area, &image);
        props_paint(painter, PLACE_WALL, area, &image);
        landmarks_paint_behind(painter, area, &image);
    }
    if (painter->part == TERRAIN_SCENERY) {
        return image;
    }
    props_paint(painter, PLACE_CEILING, area, &image);
    props_paint(painter, PLACE_FLOOR, area, &image);
    if (painter->has_race_tiles) {
        paint_tiles(painter, race_tiles_paint_fields, area, &image);
    }
    props_paint_hazards(painter, area, &image);
    paint_tiles(painter, rock_shader_paint, area, &image);
    props_paint(painter, PLACE_BURIED, area, &image);
    landmarks_paint_on_rock(painter, area, &image);
    if (painter->has_race_tiles) {
        paint_tiles(painter, race_tiles_paint_walls, area, &image);
    }
    return image;
}
