#include "scenery/painter.h"

#include "scenery/cave.h"
#include "scenery/course.h"
#include "scenery/glyphs.h"
#include "scenery/props.h"
#include "scenery/rock.h"

void painter_init(Painter *painter, const Map *map, const Theme *theme, float scale) {
    *painter =
        (Painter){.map = map, .theme = theme, .scale = scale, .has_course = course_is_on(map)};
    for (Material material = 0; material < MATERIAL_GLYPHS; material++) {
        painter->materials[material] = picture_rasterise(&theme->materials[material], scale);
    }
    if (painter->has_course) {
        painter->materials[MATERIAL_GLYPHS] =
            glyphs_rasterise(&theme->materials[MATERIAL_GLYPHS], scale);
    }
    for (int32_t i = 0; i < theme->prop_count; i++) {
        painter->props[i] = picture_rasterise(&theme->props[i].picture, scale);
    }
}

void painter_release(Painter *painter) {
    for (Material material = 0; material < MATERIAL_COUNT; material++) {
        image_release(&painter->materials[material]);
    }
    for (int32_t i = 0; i < THEME_MAX_PROPS; i++) {
        image_release(&painter->props[i]);
    }
    *painter = (Painter){0};
}

PixelRect painter_tiles_near(const Painter *painter, PixelRect area, Vec2 reach) {
    const float scale = painter->scale;
    const int32_t left = floor_to_int(((float)area.x / scale - reach.x) / TILE_SIZE);
    const int32_t top = floor_to_int(((float)area.y / scale - reach.y) / TILE_SIZE);
    const int32_t right = ceil_to_int(((float)(area.x + area.width) / scale + reach.x) / TILE_SIZE);
    const int32_t bottom =
        ceil_to_int(((float)(area.y + area.height) / scale + reach.y) / TILE_SIZE);
    return (PixelRect){left, top, right - left, bottom - top};
}

typedef void TilePainter(const Painter *painter, int32_t column, int32_t row, PixelRect area,
                         Image *image);

static void paint_tiles(const Painter *painter, TilePainter *paint, PixelRect area, Image *image) {
    const PixelRect tiles = painter_tiles_near(painter, area, (Vec2){0});
    for (int32_t row = tiles.y; row < tiles.y + tiles.height; row++) {
        for (int32_t column = tiles.x; column < tiles.x + tiles.width; column++) {
            paint(painter, column, row, area, image);
        }
    }
}

Image painter_paint(const Painter *painter, PixelRect area) {
    Image image = image_create(area.width, area.height);
    paint_tiles(painter, cave_paint, area, &image);
    props_paint(painter, PLACE_CEILING, area, &image);
    props_paint(painter, PLACE_FLOOR, area, &image);
    if (painter->has_course) {
        paint_tiles(painter, course_paint_fields, area, &image);
    }
    props_paint_hazards(painter, area, &image);
    paint_tiles(painter, rock_paint, area, &image);
    props_paint(painter, PLACE_BURIED, area, &image);
    if (painter->has_course) {
        paint_tiles(painter, course_paint_walls, area, &image);
    }
    return image;
}
