// The live map behind the menus: a drifting camera, and a few tees idling on the spawns.
#pragma once

#include "client/mods/mod_view.h"
#include "client/screens/preview_tee.h"
#include "client/view/map/map_renderer.h"
#include "client/view/world/render_assets.h"

enum { MAX_IDLE_TEES = 16 };

typedef struct {
    Vec2 home;
    TeeSkin skin;
    PreviewTee preview;
} IdleTee;

// A zeroed one is a plain colour. Release it before the art.
typedef struct {
    Seconds began; // 0 until it is loaded
    Map *map;
    MapRenderer *map_renderer; // NULL if it could not be loaded
    IdleTee tees[MAX_IDLE_TEES];
    int32_t tee_count;
    const EntityArt *art;
    Camera camera;
    Seconds time;
    ModLayers mod_layers; // each update empties them
} MenuBackground;

// Only the first call does anything.
void menu_background_load(MenuBackground *background, const RenderAssets *art, Seconds now);
void menu_background_release(MenuBackground *background);

// Updates the art too. `area` is in pixels.
void menu_background_update(MenuBackground *background, EntityArt *art, Rect area, Seconds now);
void menu_background_draw(const MenuBackground *background, Canvas *canvas);
