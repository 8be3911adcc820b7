// Rain in three layers: behind the terrain, on it, and in front of it. A drop's place follows from
// the time alone, so nothing is stored, and every viewport of a split screen has its own rain.
#include "hookline.h"

enum { MAX_SPLASHES = 128, SPLASH_TILES = 7 }; // a splash lasts while a drop would fall that far

static const float DROP_GAP = 420; // between the drops of one column
static const uint32_t OVERCAST = 0x80808EFF;
static const uint32_t WATER = 0xE4F0FFFF;

typedef struct {
    uint32_t seed;
    float parallax; // how fast it passes as the view moves; the map's is 1
    float spacing;  // between columns
    float speed, length, width, opacity;
} RainLayer;

static const RainLayer FAR = {1, 0.6F, 15, 700, 34, 1.8F, 0.55F};
static const RainLayer MIDDLE = {2, 1, 24, 1050, 50, 2.6F, 0.85F};
static const RainLayer NEAR = {3, 1.4F, 130, 1700, 96, 3.4F, 0.45F};

typedef struct {
    float x, y;
    float age; // from 0 to 1
} Splash;

static float amount, wind;
static int32_t splash_image;
static Splash splashes[MAX_SPLASHES];
static int32_t splash_count;

void on_start(void) {
    amount = hl_setting("rain");
    wind = hl_setting("wind");
    splash_image = hl_load_image("splash.svg");
    hl_loop_sound(hl_load_sound("rain.json"), hl_min(amount, 1));
}

// From 0 to 1, and the same for the same arguments.
static float noise(uint32_t seed, int32_t column, int32_t row) {
    uint32_t hash = seed * 0x27D4EB2FU + (uint32_t)column * 0x9E3779B1U + (uint32_t)row;
    hash = (hash ^ hash >> 15) * 0x85EBCA6BU;
    hash = (hash ^ hash >> 13) * 0xC2B2AE35U;
    return (float)(hash >> 8) / (1 << 24);
}

static bool is_wall(float x, float y) {
    const int32_t tile = hl_map_tile(x, y);
    return tile == HL_TILE_SOLID || tile == HL_TILE_UNHOOKABLE;
}

// Looks back along a drop's path for a wall. If it fell on top of one, that makes a splash.
static bool has_landed(float x, float y) {
    const float tile_top = hl_floor(y / HL_TILE_SIZE) * HL_TILE_SIZE;
    for (int32_t back = SPLASH_TILES - 1; back >= 0; back--) {
        const float top = tile_top - (float)(back * HL_TILE_SIZE);
        const float hit_x = x - wind * (y - top);
        if (is_wall(hit_x, top + 1)) {
            if (splash_count < MAX_SPLASHES && !is_wall(hit_x, top - 1)) {
                splashes[splash_count++] =
                    (Splash){hit_x, top, (y - top) / (SPLASH_TILES * HL_TILE_SIZE)};
            }
            return true;
        }
    }
    return false;
}

static bool is_in_sight(const RainLayer *layer, float x, float y) {
    if (layer == &MIDDLE) {
        return !has_landed(x, y);
    }
    return layer == &NEAR || !is_wall(x, y - layer->length / 2);
}

// One triangle, from its head at the point to a tail that fades out. `size` is from 0 to 1.
static void draw_drop(const RainLayer *layer, float x, float y, float size) {
    const float length = layer->length * (0.7F + 0.6F * size);
    const uint32_t head = hl_fade(WATER, layer->opacity * (0.6F + 0.4F * size));
    hl_fill_gradient_triangle(x - wind * length, y - length, hl_fade(head, 0.3F),
                              x - layer->width / 2, y, head, x + layer->width / 2, y, head);
}

static void draw_layer(const RainLayer *layer) {
    const float left = hl_view_x();
    const float top = hl_view_y();
    const float width = hl_view_width();
    const float height = hl_view_height();
    const float spacing = layer->spacing / amount;
    const float below = layer == &MIDDLE ? SPLASH_TILES * HL_TILE_SIZE : layer->length;

    // Where the view's corner is among the falling drops, along their slanted columns.
    const float across = (left - wind * top) * layer->parallax;
    const double down = (double)(top * layer->parallax) - hl_time() * (double)layer->speed;
    const int32_t first_row = (int32_t)__builtin_floor(down / (double)DROP_GAP);
    const float first_y = (float)((double)first_row * (double)DROP_GAP - down);
    const float slant = wind * (height + below);
    const int32_t first_column = (int32_t)hl_floor((across - hl_max(slant, 0)) / spacing) - 1;
    const int32_t last_column =
        (int32_t)hl_floor((across + width - hl_min(slant, 0)) / spacing) + 1;
    const int32_t rows = (int32_t)((height + below - first_y) / DROP_GAP) + 1;

    for (int32_t column = first_column; column <= last_column; column++) {
        for (int32_t row = 0; row < rows; row++) {
            const float chance = noise(layer->seed, column, first_row + row);
            const float other_chance = chance * 256 - hl_floor(chance * 256);
            const float y = first_y + ((float)row + chance) * DROP_GAP;
            const float x = ((float)column + other_chance) * spacing - across + wind * y;
            if (y > 0 && y < height + below && is_in_sight(layer, left + x, top + y)) {
                draw_drop(layer, left + x, top + y, other_chance);
            }
        }
    }
}

void draw_background(void) {
    hl_tint_backdrop(hl_fade(OVERCAST, amount));
    draw_layer(&FAR);
}

void draw_foreground(void) {
    splash_count = 0;
    draw_layer(&MIDDLE);
    draw_layer(&NEAR);
    for (const Splash *splash = splashes; splash < splashes + splash_count; splash++) {
        const float size = 12 + 20 * splash->age;
        hl_draw_image(splash_image, splash->x - size / 2, splash->y - size / 2, size, size / 2, 0,
                      hl_fade(WATER, 2 * (1 - splash->age)));
    }
}
