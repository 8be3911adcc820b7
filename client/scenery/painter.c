#include "scenery/painter.h"

#include "scenery/props.h"
#include "scenery/rock.h"

void painter_init(Painter *painter, const Map *map, const Theme *theme, float scale) {
    *painter = (Painter){.map = map, .theme = theme, .scale = scale};
    for (Material material = 0; material < MATERIAL_COUNT; material++) {
        painter->materials[material] = picture_rasterise(&theme->materials[material], scale);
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

Image painter_paint(const Painter *painter, PixelRect area) {
    Image image = image_create(area.width, area.height);
    rock_paint_back_walls(painter, area, &image);
    props_paint(painter, PLACE_CEILING, area, &image);
    props_paint(painter, PLACE_FLOOR, area, &image);
    props_paint_hazards(painter, area, &image);
    rock_paint_walls(painter, area, &image);
    props_paint(painter, PLACE_BURIED, area, &image);
    return image;
}
