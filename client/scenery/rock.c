#include "scenery/rock.h"

#include "scenery/contour.h"

// In world units.
#define CORNER_RADIUS 11.0F
#define METAL_CORNER 6.0F
#define EDGE_WIDTH 2.2F
#define RIM_WIDTH 7.0F
#define TONE_DEPTH 34.0F // of each tone of rock

enum { DEPTH_REACH = 5, CAVE_HEIGHT = 5, CAVE_MIN_WIDTH = 3 }; // tiles

// What all the pixels of one tile share.
typedef struct {
    const Painter *painter;
    Vec2 corner; // in the world
    Contour walls, metal;
    bool has_metal;
    float depths[2][2]; // the distance from each corner to open air
    bool floors[3]; // whether the tile to the left, this one and the one to the right are floors
} Site;

typedef bool SiteSurvey(Site *site, int32_t column, int32_t row);
typedef Colour SiteShader(const Site *site, Vec2 in_tile);

static bool is_wall(const Map *map, int32_t column, int32_t row) {
    return tile_is_wall(map_tile(map, column, row));
}

static bool is_metal(const Map *map, int32_t column, int32_t row) {
    return map_tile(map, column, row) == TILE_UNHOOKABLE;
}

// How much of a pixel is covered by a shape whose edge is `depth` units behind it.
static float coverage(const Site *site, float depth) {
    return saturate(depth * site->painter->scale + 0.5F);
}

static Colour sample(const Painter *painter, Material material, Vec2 point) {
    const Image *image = &painter->materials[material];
    const Vec2 size = painter->theme->materials[material].size;
    const Vec2 turns = {point.x / size.x, point.y / size.y};
    const int32_t x = (int32_t)((turns.x - (float)floor_to_int(turns.x)) * (float)image->width);
    const int32_t y = (int32_t)((turns.y - (float)floor_to_int(turns.y)) * (float)image->height);
    return *image_at(image, MIN(x, image->width - 1), MIN(y, image->height - 1));
}

static float corner_depth(const Map *map, int32_t column, int32_t row) {
    int32_t nearest = DEPTH_REACH * DEPTH_REACH;
    for (int32_t y = -DEPTH_REACH; y < DEPTH_REACH; y++) {
        for (int32_t x = -DEPTH_REACH; x < DEPTH_REACH; x++) {
            const int32_t across = x < 0 ? x + 1 : x;
            const int32_t down = y < 0 ? y + 1 : y;
            const int32_t squared = across * across + down * down;
            if (squared < nearest && !is_wall(map, column + x, row + y)) {
                nearest = squared;
            }
        }
    }
    return sqrtf((float)nearest) * TILE_SIZE;
}

static bool survey_wall(Site *site, int32_t column, int32_t row) {
    const Map *map = site->painter->map;
    site->walls = contour_around(map, column, row, is_wall);
    if (contour_is_empty(&site->walls)) {
        return false;
    }
    site->metal = contour_around(map, column, row, is_metal);
    site->has_metal = !contour_is_empty(&site->metal);
    for (int32_t i = 0; i < 4; i++) {
        site->depths[i / 2][i % 2] = corner_depth(map, column + i % 2, row + i / 2);
    }
    for (int32_t i = 0; i < 3; i++) {
        site->floors[i] = map_tile(map, column + i - 1, row) == TILE_SOLID &&
                          map_tile(map, column + i - 1, row - 1) == TILE_AIR;
    }
    return true;
}

// Darker in wavy steps away from the surface, with the pattern fading as it goes.
static Colour rock_colour(const Site *site, Vec2 in_tile, Vec2 world) {
    const Theme *theme = site->painter->theme;
    const Vec2 share = vec2_scale(in_tile, 1.0F / TILE_SIZE);
    const float depth = lerp(lerp(site->depths[0][0], site->depths[0][1], share.x),
                             lerp(site->depths[1][0], site->depths[1][1], share.x), share.y) +
                        9 * contour_noise(vec2_scale(world, 1 / 27.0F));
    const int32_t steps = round_to_int((depth + 8) / TONE_DEPTH);
    const int32_t tone = CLAMP(steps, 1, THEME_ROCK_TONES - 1);
    const float deeper = coverage(site, depth + 8 - (float)tone * TONE_DEPTH);
    const Colour pattern = colour_fade(sample(site->painter, MATERIAL_ROCK, world),
                                       1 - 0.22F * ((float)tone - 1 + deeper));
    return colour_over(pattern, colour_mix(theme->rock[tone - 1], theme->rock[tone], deeper));
}

// Beside a floor that runs into a wall, the cap tapers off inside the wall.
static Colour cap_colour(const Site *site, Vec2 in_tile, Vec2 world) {
    float down = in_tile.y;
    if (!site->floors[1]) {
        const bool left = in_tile.x < TILE_SIZE / 2.0F;
        const float beyond = left ? in_tile.x : TILE_SIZE - in_tile.x;
        if (!site->floors[left ? 0 : 2] || !site->walls.inside[1][1]) {
            return (Colour){0};
        }
        down += beyond * beyond / 3;
    }
    return down < site->painter->theme->materials[MATERIAL_CAP].size.y
               ? sample(site->painter, MATERIAL_CAP, (Vec2){world.x, down})
               : (Colour){0};
}

static Colour shade_rock(const Site *site, Vec2 in_tile, Vec2 world) {
    const Theme *theme = site->painter->theme;
    float depth = contour_depth(&site->walls, in_tile, CORNER_ROUND, CORNER_RADIUS);
    if (depth < -4) {
        return (Colour){0};
    }
    Colour colour = rock_colour(site, in_tile, world);
    if (depth < TILE_SIZE / 2.0F - 1) {
        // Walking lines stay dead straight; everything else is ragged.
        const bool under_air = !site->walls.inside[0][1] && site->walls.inside[1][1];
        const bool over_floor = site->walls.inside[2][1] && !site->walls.inside[1][1];
        const float from_floor = under_air    ? in_tile.y
                                 : over_floor ? TILE_SIZE - in_tile.y
                                              : TILE_SIZE;
        const float rough = contour_noise(vec2_scale(world, 1 / 9.0F));
        depth += 2.2F * rough * saturate((from_floor - 5) / 10);
        const float rim = RIM_WIDTH + 3.5F * contour_noise(vec2_scale(world, 1 / 13.0F));
        colour = colour_mix(theme->rim, colour, coverage(site, depth - rim));
    }
    const Colour cap = cap_colour(site, in_tile, world);
    colour = colour_over(cap, colour);
    const float on_edge = 1 - coverage(site, depth - EDGE_WIDTH);
    colour = colour_over(colour_fade(theme->edge, on_edge), colour);
    return colour_fade(colour, coverage(site, depth));
}

static Colour shade_wall(const Site *site, Vec2 in_tile) {
    const Vec2 world = vec2_add(site->corner, in_tile);
    if (!site->has_metal) {
        return shade_rock(site, in_tile, world);
    }
    const float depth = contour_depth(&site->metal, in_tile, CORNER_CUT, METAL_CORNER);
    const Colour plate =
        colour_mix(colour_rgb(0x262C3F), sample(site->painter, MATERIAL_METAL, world),
                   coverage(site, depth - EDGE_WIDTH));
    // Rock shows behind metal only where that is set into it, not at its open faces.
    const bool open_face = !site->walls.inside[1][1] ||
                           (site->metal.inside[1][1] &&
                            contour_depth(&site->walls, in_tile, CORNER_CUT, METAL_CORNER) < 1);
    const Colour behind = open_face && depth > -4 ? (Colour){0} : shade_rock(site, in_tile, world);
    return colour_over(colour_fade(plate, coverage(site, depth)), behind);
}

// The tiles of open space straight up (-1) or down (1), up to a limit.
static int32_t headroom(const Map *map, int32_t column, int32_t row, int32_t direction) {
    int32_t count = 0;
    while (count < CAVE_HEIGHT && !is_wall(map, column, row + direction * (count + 1))) {
        count++;
    }
    return count;
}

static bool is_low(const Map *map, int32_t column, int32_t row) {
    return is_wall(map, column, row) ||
           headroom(map, column, row, -1) + headroom(map, column, row, 1) < CAVE_HEIGHT;
}

// Walls count too, so that a back wall runs on behind them without an edge.
static bool is_cave(const Map *map, int32_t column, int32_t row) {
    int32_t run = 0;
    for (int32_t x = column - CAVE_MIN_WIDTH + 1;
         x < column + CAVE_MIN_WIDTH && run < CAVE_MIN_WIDTH; x++) {
        run = is_low(map, x, row) ? run + 1 : 0;
    }
    return run == CAVE_MIN_WIDTH;
}

static bool is_open_cave(const Map *map, int32_t column, int32_t row) {
    return !is_wall(map, column, row) && is_cave(map, column, row);
}

static bool is_behind_rock(const Map *map, int32_t column, int32_t row) {
    return is_cave(map, column, row) &&
           (!is_wall(map, column, row) || is_open_cave(map, column, row - 1) ||
            is_open_cave(map, column, row + 1) || is_open_cave(map, column - 1, row) ||
            is_open_cave(map, column + 1, row));
}

static bool survey_back_wall(Site *site, int32_t column, int32_t row) {
    site->walls = contour_around(site->painter->map, column, row, is_behind_rock);
    return !contour_is_empty(&site->walls);
}

static Colour shade_back_wall(const Site *site, Vec2 in_tile) {
    const Theme *theme = site->painter->theme;
    const Vec2 world = vec2_add(site->corner, in_tile);
    float depth = contour_depth(&site->walls, in_tile, CORNER_ROUND, TILE_SIZE / 2.0F);
    if (depth < 0) {
        return (Colour){0};
    }
    if (depth < TILE_SIZE / 2.0F) {
        depth += 4 * contour_noise(vec2_scale(world, 1 / 14.0F)) - 5;
    }
    const Colour pattern = sample(site->painter, MATERIAL_ROCK, vec2_add(world, (Vec2){96, 80}));
    const Colour colour = colour_over(colour_fade(pattern, 0.3F), theme->back_wall);
    const Colour edge = colour_fade(theme->edge, 0.3F * (1 - coverage(site, depth - 4)));
    return colour_fade(colour_over(edge, colour), coverage(site, depth));
}

// The first pixel whose centre lies in a row or a column of tiles.
static int32_t first_pixel(const Painter *painter, int32_t tile) {
    return round_to_int((float)(tile * TILE_SIZE) * painter->scale);
}

static void paint_tile(const Site *site, SiteShader *shade, PixelRect pixels, PixelRect area,
                       Image *image) {
    const float pixel_size = 1 / site->painter->scale;
    const int32_t right = MIN(pixels.x + pixels.width, area.x + area.width);
    const int32_t bottom = MIN(pixels.y + pixels.height, area.y + area.height);
    for (int32_t y = MAX(pixels.y, area.y); y < bottom; y++) {
        const float down = ((float)y + 0.5F) * pixel_size - site->corner.y;
        for (int32_t x = MAX(pixels.x, area.x); x < right; x++) {
            const Vec2 in_tile = {((float)x + 0.5F) * pixel_size - site->corner.x, MAX(down, 0)};
            Colour *pixel = image_at(image, x - area.x, y - area.y);
            *pixel = colour_over(shade(site, in_tile), *pixel);
        }
    }
}

static void paint_tiles(const Painter *painter, SiteSurvey *survey, SiteShader *shade,
                        PixelRect area, Image *image) {
    const float tile_pixels = TILE_SIZE * painter->scale;
    for (int32_t row = floor_to_int((float)area.y / tile_pixels);
         first_pixel(painter, row) < area.y + area.height; row++) {
        for (int32_t column = floor_to_int((float)area.x / tile_pixels);
             first_pixel(painter, column) < area.x + area.width; column++) {
            Site site = {.painter = painter,
                         .corner = {(float)(column * TILE_SIZE), (float)(row * TILE_SIZE)}};
            if (survey(&site, column, row)) {
                const int32_t left = first_pixel(painter, column);
                const int32_t top = first_pixel(painter, row);
                const PixelRect pixels = {left, top, first_pixel(painter, column + 1) - left,
                                          first_pixel(painter, row + 1) - top};
                paint_tile(&site, shade, pixels, area, image);
            }
        }
    }
}

void rock_paint_back_walls(const Painter *painter, PixelRect area, Image *image) {
    paint_tiles(painter, survey_back_wall, shade_back_wall, area, image);
}

void rock_paint_walls(const Painter *painter, PixelRect area, Image *image) {
    paint_tiles(painter, survey_wall, shade_wall, area, image);
}
