// What a race mark shows: its kind's icon, with its direction, weapon, count, time and number. The
// terrain, machines, the HUD and Tiled's tileset all draw these.
#pragma once

#include "client/view/map/race_tile_icons.h"
#include "shared/map/mark.h"

enum { MAX_PICTURE_LAYERS = 16 };

typedef struct {
    TileIcon icon;
    Vec2 centre; // in units from the tile's
    float scale;
    float angle; // radians
    Colour tint;
} PictureLayer;

// It fits a tile. Layers are from back to front.
typedef struct {
    PictureLayer layers[MAX_PICTURE_LAYERS];
    int32_t count;
} TilePicture;

// The kind may be RACE_TILE_STYLE_FREEZE.
TilePicture race_tile_picture(const Mark *mark);

// The same, with the parts that turn at `angle` and not at the mark's `degrees`.
TilePicture race_tile_picture_turned(const Mark *mark, float angle);

TilePicture turret_shot_picture(bool thaws, bool explodes);

// The number alone, large and in the middle.
TilePicture number_picture(int32_t number);

// The number in the bottom right corner, as on a machine that a switch controls.
TilePicture switch_number_picture(int32_t number);
