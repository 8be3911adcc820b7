#include "client/view/map/tile_icon_sprites.h"

#include "shared/base/system_paths.h"
#include "shared/map/map.h"

bool tile_icon_sprites_load(TileIconSprites *icons, Sprites *sprites, Error *error) {
    char path[PATH_SIZE];
    path_of_shipped(path, "assets/terrain/glyphs.svg");
    const Vec2 size = {TILE_ICON_COLUMNS * TILE_SIZE, TILE_ICON_ROWS * TILE_SIZE};
    const Sprite sheet = sprites_add_lazy(sprites, path, size, 0, 0, error);
    icons->sprites = sprites;
    for (int32_t icon = TILE_ICON_NONE + 1; sheet != 0 && icon < TILE_ICON_COUNT; icon++) {
        const int32_t row = icon / TILE_ICON_COLUMNS;
        icons->cells[icon] = (SheetCell){
            .area = {(float)(icon % TILE_ICON_COLUMNS) / TILE_ICON_COLUMNS,
                     (float)row / TILE_ICON_ROWS, 1.0F / TILE_ICON_COLUMNS, 1.0F / TILE_ICON_ROWS},
            .size = {TILE_SIZE, TILE_SIZE}};
        icons->icons[icon] = sprites_add_cell(sprites, sheet, &icons->cells[icon]);
    }
    return sheet != 0;
}

void tile_icon_sprites_draw(const TileIconSprites *icons, const TilePicture *picture,
                            Transform tile, Colour tint) {
    for (const PictureLayer *layer = picture->layers; layer < picture->layers + picture->count;
         layer++) {
        const Transform turned =
            transform_rotate(transform_translate(tile, layer->centre), layer->angle);
        sprite_draw(icons->sprites, icons->icons[layer->icon],
                    transform_scale(turned, layer->scale, layer->scale),
                    colour_tint(layer->tint, tint));
    }
}
