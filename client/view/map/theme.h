// A theme: the colours and images in one folder of assets/themes. docs/skins.md describes it.
#pragma once

#include "client/platform/graphics/image_source.h"

enum {
    THEME_SKY_STOPS = 4,
    THEME_ROCK_TONES = 4,
    THEME_MAX_LAYERS = 8,
    THEME_MAX_ALTERNATIVES = 7,
    THEME_MAX_PROPS = 64
};

// The images that terrain is made of. A theme that lacks one takes it from assets/terrain.
typedef enum {
    MATERIAL_ROCK,       // repeats both ways, over the rock's tones
    MATERIAL_WALL,       // repeats both ways, over the back wall's colour
    MATERIAL_CAP,        // repeats along floors
    MATERIAL_METAL,      // repeats both ways, on unhookable tiles
    MATERIAL_SPIKES,     // a death tile on a floor
    MATERIAL_BURR,       // any other death tile
    MATERIAL_TILE_ICONS, // see race_tile_icons.h
    MATERIAL_COUNT
} Material;

// Backdrop sizes are pixels of a 1920 x 1080 view, from its centre.
typedef struct {
    ImageSource sources[1 + THEME_MAX_ALTERNATIVES]; // each map shows one
    int32_t source_count;
    Vec2 position; // of its top left corner, with the camera in the middle of the map
    Vec2 spread;   // the most that a map moves it, either way
    float parallax;
    float drift; // to the right, per second
    bool repeats;
    Colour above, below; // fill everything over and under it, unless transparent
} ThemeLayer;

typedef enum { PLACE_FLOOR, PLACE_CEILING, PLACE_BURIED, PLACE_WALL, PLACE_COUNT } PropPlace;
typedef enum { HABITAT_ANYWHERE, HABITAT_OUTSIDE, HABITAT_CAVE, HABITAT_COUNT } PropHabitat;

typedef struct {
    ImageSource source;
    int32_t place;   // a PropPlace
    float chance;    // for each tile where it fits
    int32_t habitat; // a PropHabitat, for those on floors and ceilings
    float spacing;   // the least distance between two of them, in tiles
    float shrink;    // how much smaller the smallest is, as a share
    float cluster;   // from 0, spread evenly, to 1, only in patches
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
    Colour strata;   // translucent, over the rock
    float roughness; // of the terrain's edges, from 0 to 1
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

// Seeds what differs between maps in one theme: the backdrop and the props.
uint64_t theme_seed(const char *map_name);
