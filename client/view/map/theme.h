// A theme: the colours and images in one folder of assets/themes. docs/skins.md describes it.
#pragma once

#include "client/platform/graphics/image_source.h"

enum { THEME_SKY_STOPS = 4, THEME_ROCK_TONES = 4, THEME_MAX_LAYERS = 8, THEME_MAX_PROPS = 16 };

// The images that terrain is made of. A theme that lacks one takes it from assets/terrain.
typedef enum {
    MATERIAL_ROCK,       // repeats both ways, over the rock's tones
    MATERIAL_CAP,        // repeats along floors
    MATERIAL_METAL,      // repeats both ways, on unhookable tiles
    MATERIAL_SPIKES,     // a death tile on a floor
    MATERIAL_BURR,       // any other death tile
    MATERIAL_TILE_ICONS, // see race_tile_icons.h
    MATERIAL_COUNT
} Material;

// Backdrop sizes are pixels of a 1920 x 1080 view, from its centre.
typedef struct {
    ImageSource source;
    Vec2 position; // of its top left corner, with the camera in the middle of the map
    float parallax;
    float drift; // to the right, per second
    bool repeats;
    Colour below; // fills everything under it, unless transparent
} ThemeLayer;

typedef enum { PLACE_FLOOR, PLACE_CEILING, PLACE_BURIED, PLACE_COUNT } PropPlace;

typedef struct {
    ImageSource source;
    int32_t place; // a PropPlace
    float chance;  // for each tile where it fits
} ThemeProp;

// Particles that drift in front of everything. Sizes are in world units.
typedef struct {
    float count, size;
    Vec2 velocity;
    Colour colour;
} Weather;

typedef struct {
    Colour sky[THEME_SKY_STOPS];   // from the top of the view to the bottom
    Colour rock[THEME_ROCK_TONES]; // from the surface inward
    Colour rim, edge, back_wall, grid;
    ImageSource materials[MATERIAL_COUNT];
    ThemeLayer layers[THEME_MAX_LAYERS]; // from far to near
    int32_t layer_count;
    ThemeProp props[THEME_MAX_PROPS]; // from back to front
    int32_t prop_count;
    Weather weather;
} Theme;

// The name may come from a server, and is never treated as a path.
Theme *theme_load(const char *name, Error *error);
Theme *theme_load_folder(const char *folder, Error *error);
void theme_destroy(Theme *theme);
