// The shipped tile icons as sprites, for pictures that move or change.
#pragma once

#include "client/platform/graphics/sprites.h"
#include "client/view/map/race_tile_picture.h"

// It must not move once it is loaded.
typedef struct {
    Sprites *sprites;
    Sprite icons[TILE_ICON_COUNT];
    SheetCell cells[TILE_ICON_COUNT];
} TileIconSprites;

// The sheet is read only once one of them is drawn or requested.
bool tile_icon_sprites_load(TileIconSprites *icons, Sprites *sprites, Error *error);

// `tile` takes units from the tile's centre to pixels.
void tile_icon_sprites_draw(const TileIconSprites *icons, const TilePicture *picture,
                            Transform tile, Colour tint);
