#include "client/view/map/race_tiles.h"

#include "client/view/map/contour.h"
#include "client/view/map/race_tile_picture.h"
#include "client/view/map/race_tile_style.h"

#include <string.h>

// In world units.
#define CORNER_RADIUS 8.0F
#define EDGE_WIDTH 1.6F
#define WALL_OVERLAP                                                                               \
    7.0F // how far an area reaches under a wall, to fill its rounded and rough edges

#define HALF_TILE (TILE_SIZE / 2.0F)
#define MESH_WIRE 0xCFE0F5

enum { REACH = 2, SIDE = 2 * REACH + 1, WALL_BIT = RACE_TILE_STYLE_COUNT }; // REACH is in tiles

_Static_assert(WALL_BIT < 8 * sizeof(MarkKindSet), "widen MarkKindSet");

// A bit for each style in the tiles around one, and WALL_BIT.
typedef struct {
    MarkKindSet bits[SIDE][SIDE];
} Neighbourhood;

// The area of one style, as it passes through a tile.
typedef struct {
    const TerrainPainter *painter;
    const RaceTileStyle *style;
    Vec2 corner;        // of the tile, in the world
    Contour own;        // the tiles that have the style
    Contour with_walls; // and the walls beside them, so that no rim is drawn along a wall
    bool is_wall;
} Area;

// A layer of a picture, in the tile.
typedef struct {
    const Image *sheet;
    TileIcon id;
    Vec2 centre;
    Vec2 heading; // divided by the scale
    Colour tint;
} Icon;

// Where a picture goes in its tile.
typedef struct {
    Vec2 offset;
    float scale;
} Placement;

enum { MAX_PICTURES = 4 }; // in a tile, so that no map can make a tile take long

bool race_tiles_present(const Map *map) {
    return map->marks.all.count > 0 ||
           memchr(map->tiles, TILE_FREEZE, (size_t)map->width * (size_t)map->height) != NULL;
}

static Neighbourhood neighbourhood_of(const Map *map, int32_t column, int32_t row) {
    Neighbourhood around;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const int32_t x = column + i % SIDE - REACH;
        const int32_t y = row + i / SIDE - REACH;
        MarkKindSet bits = (MarkKindSet)(map_tile(map, x, y) == TILE_FREEZE)
                               << RACE_TILE_STYLE_FREEZE |
                           (MarkKindSet)is_wall(map, x, y) << WALL_BIT;
        const MarkSpan span = map_marks(map, x, y);
        for (const Mark *mark = span.first; mark != span.end; mark++) {
            const bool is_painted = !mark_is_machine(mark->kind) &&
                                    race_tile_style(mark->kind)->is_on_walls == is_wall(map, x, y);
            bits |= (MarkKindSet)is_painted << mark->kind;
        }
        around.bits[i / SIDE][i % SIDE] = bits;
    }
    return around;
}

static bool has(const Neighbourhood *around, int32_t bit, int32_t across, int32_t down) {
    return (around->bits[REACH + down][REACH + across] >> bit & 1) != 0;
}

static int32_t count_beside(const Neighbourhood *around, int32_t style_id, int32_t x, int32_t y) {
    return has(around, style_id, x - 1, y) + has(around, style_id, x + 1, y) +
           has(around, style_id, x, y - 1) + has(around, style_id, x, y + 1);
}

// How far a point is from the middle of the nearest of some parallel lines.
static float distance_to_lines(float position, float pitch) {
    return fabsf(fraction(position / pitch) - 0.5F) * pitch;
}

static Colour lighten(Colour colour, float amount) {
    return colour_mix(colour, COLOUR_WHITE, amount);
}

// Spikes of frost along the edge, and diagonal highlights.
static Colour frost(const TerrainPainter *painter, Colour fill, Vec2 world, float depth) {
    const float slant = world.x + world.y;
    const float glint =
        fmaxf(7 - distance_to_lines(slant, 96), 2 - distance_to_lines(slant + 16, 96));
    const float rime = 3.5F + 0.9F * distance_to_lines(world.x + world.y * 0.9F, 9) +
                       2.5F * contour_noise(vec2_scale(world, 1 / 11.0F));
    const Colour ice = lighten(fill, 0.16F * shading_coverage(painter, glint));
    return lighten(ice, 0.72F * shading_coverage(painter, rime - depth));
}

static Colour pattern_at(const Area *region, Vec2 world, float depth) {
    const TerrainPainter *painter = region->painter;
    const Colour fill = colour_fade(colour_rgb(region->style->colour), region->style->opacity);
    float light = 0;
    switch (region->style->pattern) {
    case PATTERN_FROST:
        return frost(painter, fill, world, depth);
    case PATTERN_CHEQUER: {
        const float across =
            TILE_SIZE / 4.0F - distance_to_lines(world.x - HALF_TILE / 2, TILE_SIZE);
        const float down = TILE_SIZE / 4.0F - distance_to_lines(world.y - HALF_TILE / 2, TILE_SIZE);
        const float inside = copysignf(fminf(fabsf(across), fabsf(down)), across * down);
        return colour_mix(fill, colour_fade(COLOUR_WHITE, 0.9F), shading_coverage(painter, inside));
    }
    case PATTERN_MESH: {
        const float wire = fminf(distance_to_lines(world.x + world.y, HALF_TILE),
                                 distance_to_lines(world.x - world.y, HALF_TILE));
        return colour_mix(fill, colour_rgb(MESH_WIRE),
                          shading_coverage(painter, fmaxf(1.3F - wire, 4 - depth)));
    }
    case PATTERN_STRIPES:
        light = shading_coverage(painter, 4 - distance_to_lines(world.x - world.y, HALF_TILE));
        break;
    case PATTERN_RIPPLES:
        light = shading_coverage(
            painter, 2.5F - distance_to_lines(world.y + 3 * sinf(world.x * FULL_TURN / TILE_SIZE),
                                              HALF_TILE));
        break;
    default:
        break;
    }
    return lighten(fill, fmaxf(0.14F * light, 0.45F * shading_coverage(painter, 4 - depth)));
}

static Colour shade_area(const void *context, Vec2 in_tile) {
    const Area *region = context;
    if (region->is_wall && contour_depth(&region->own, in_tile, CORNER_ROUND, 0) < -WALL_OVERLAP) {
        return (Colour){0};
    }
    const float depth = contour_depth(&region->with_walls, in_tile, CORNER_ROUND, CORNER_RADIUS);
    const float cover = shading_coverage(region->painter, depth);
    if (cover == 0) {
        return (Colour){0};
    }
    const Colour edge = colour_mix(colour_rgb(region->style->colour), COLOUR_OUTLINE, 0.3F);
    const Colour inside = pattern_at(region, vec2_add(region->corner, in_tile), depth);
    return colour_fade(
        colour_mix(edge, inside, shading_coverage(region->painter, depth - EDGE_WIDTH)), cover);
}

static void paint_area(const TerrainPainter *painter, const Neighbourhood *around, int32_t style_id,
                       int32_t column, int32_t row, PixelRect area, Image *image) {
    const bool overlaps_walls = !race_tile_style(style_id)->is_on_walls;
    Area region = {.painter = painter,
                   .style = race_tile_style(style_id),
                   .corner = {(float)(column * TILE_SIZE), (float)(row * TILE_SIZE)},
                   .is_wall = overlaps_walls && has(around, WALL_BIT, 0, 0)};
    for (int32_t y = -1; y <= 1; y++) {
        for (int32_t x = -1; x <= 1; x++) {
            const bool own = has(around, style_id, x, y);
            region.own.inside[y + 1][x + 1] = own;
            region.with_walls.inside[y + 1][x + 1] =
                own || (overlaps_walls && has(around, WALL_BIT, x, y) &&
                        count_beside(around, style_id, x, y) > 0);
        }
    }
    if (region.style->pattern != PATTERN_NONE) {
        shade_tile(painter, column, row, shade_area, &region, area, image);
    }
}

static Colour shade_icon(const void *context, Vec2 in_tile) {
    const Icon *icon = context;
    const Vec2 off = vec2_sub(in_tile, icon->centre);
    const Vec2 at = {(off.x * icon->heading.x + off.y * icon->heading.y),
                     (off.y * icon->heading.x - off.x * icon->heading.y)};
    return colour_tint(tile_icon_sample(icon->sheet, icon->id, at), icon->tint);
}

static void paint_picture(const TerrainPainter *painter, const TilePicture *picture,
                          Placement placement, int32_t column, int32_t row, PixelRect area,
                          Image *image) {
    const Vec2 middle = vec2_add((Vec2){HALF_TILE, HALF_TILE}, placement.offset);
    for (const PictureLayer *layer = picture->layers; layer < picture->layers + picture->count;
         layer++) {
        const Icon icon = {
            &painter->materials[MATERIAL_TILE_ICONS], layer->icon,
            vec2_add_scaled(middle, layer->centre, placement.scale),
            vec2_scale(vec2_from_angle(layer->angle), 1 / (layer->scale * placement.scale)),
            layer->tint};
        shade_tile(painter, column, row, shade_icon, &icon, area, image);
    }
}

// How many of the four tiles beside a mark show the same. Only the first of a kind is shown.
static int32_t count_equal_beside(const Map *map, const Neighbourhood *around, const Mark *mark,
                                  int32_t column, int32_t row) {
    static const int32_t SIDES[4][2] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    int32_t count = 0;
    for (int32_t i = 0; i < COUNT_OF(SIDES); i++) {
        if (has(around, mark->kind, SIDES[i][0], SIDES[i][1])) {
            const Mark *other =
                mark_span_find(map_marks(map, column + SIDES[i][0], row + SIDES[i][1]), mark->kind);
            Mark moved = *mark;
            moved.cell = other != NULL ? other->cell : 0;
            count += other == NULL || mark_compare(&moved, other) == 0; // freeze is no mark
        }
    }
    return count;
}

// A wide area shows its picture on a few tiles, and a narrow one on every other tile. What has a
// direction shows it on all, and a tune zone, which may be vast, on fewer.
static bool shows_picture(const Map *map, const Neighbourhood *around, const Mark *mark,
                          int32_t column, int32_t row) {
    const int32_t beside = count_equal_beside(map, around, mark, column, row);
    if (beside == 0 || mark->kind == MARK_SPEEDUP || mark->kind == MARK_STOPPER ||
        mark->kind == MARK_MOVER || race_tile_style(mark->kind)->pattern == PATTERN_NONE) {
        return true;
    }
    if (mark->kind == MARK_TUNE_ZONE) {
        const bool is_corner = !has(around, mark->kind, -1, 0) && !has(around, mark->kind, 0, -1);
        return is_corner || ((row & 3) == 0 && ((column + row) & 7) == 0);
    }
    return beside == 4 ? (row & 1) == 0 && ((column + row) & 3) == 0 : ((column + row) & 1) == 0;
}

// A tune zone spreads over other tiles, and leaves them their pictures. Other marks hide freeze's.
static int32_t list_pictures(const Map *map, const Neighbourhood *around, int32_t column,
                             int32_t row, TilePicture pictures[MAX_PICTURES]) {
    static const Mark FREEZE = {.kind = RACE_TILE_STYLE_FREEZE};
    const MarkKindSet here = around->bits[REACH][REACH];
    const MarkKindSet zone = (MarkKindSet)1 << MARK_TUNE_ZONE;
    if ((here & ~zone) == (MarkKindSet)1 << RACE_TILE_STYLE_FREEZE) {
        pictures[0] = race_tile_picture(&FREEZE);
        return shows_picture(map, around, &FREEZE, column, row);
    }
    const MarkSpan span = map_marks(map, column, row);
    int32_t count = 0;
    for (const Mark *mark = span.first; mark != span.end && count < MAX_PICTURES; mark++) {
        if ((mark == span.first || mark[-1].kind != mark->kind) && has(around, mark->kind, 0, 0) &&
            (mark->kind != MARK_TUNE_ZONE || here == zone) &&
            shows_picture(map, around, mark, column, row)) {
            pictures[count] = race_tile_picture(mark);
            count += pictures[count].count > 0;
        }
    }
    return count;
}

// Those that share a tile are smaller, each in a corner.
static void paint_pictures(const TerrainPainter *painter, const Neighbourhood *around,
                           int32_t column, int32_t row, PixelRect area, Image *image) {
    static const Vec2 CORNERS[MAX_PICTURES] = {{-1, -1}, {1, 1}, {1, -1}, {-1, 1}};
    static const float SCALES[MAX_PICTURES + 1] = {0, 1, 0.65F, 0.55F, 0.55F};
    TilePicture pictures[MAX_PICTURES];
    const int32_t count = list_pictures(painter->map, around, column, row, pictures);
    for (int32_t i = 0; i < count; i++) {
        const Placement placement = {vec2_scale(CORNERS[i], HALF_TILE * (1 - SCALES[count])),
                                     SCALES[count]};
        paint_picture(painter, &pictures[i], placement, column, row, area, image);
    }
}

static void paint_marks(const TerrainPainter *painter, bool on_walls, int32_t column, int32_t row,
                        PixelRect area, Image *image) {
    const Neighbourhood around = neighbourhood_of(painter->map, column, row);
    MarkKindSet near = 0;
    for (int32_t i = 0; i < 3 * 3; i++) {
        near |= around.bits[REACH - 1 + i / 3][REACH - 1 + i % 3];
    }
    for (int32_t style_id = RACE_TILE_STYLE_FREEZE; style_id >= 0; style_id--) {
        if ((near >> style_id & 1) != 0 && race_tile_style(style_id)->is_on_walls == on_walls) {
            paint_area(painter, &around, style_id, column, row, area, image);
        }
    }
    if (has(&around, WALL_BIT, 0, 0) == on_walls) {
        paint_pictures(painter, &around, column, row, area, image);
    }
}

void race_tiles_paint_fields(const TerrainPainter *painter, int32_t column, int32_t row,
                             PixelRect area, Image *image) {
    paint_marks(painter, false, column, row, area, image);
}

void race_tiles_paint_walls(const TerrainPainter *painter, int32_t column, int32_t row,
                            PixelRect area, Image *image) {
    const MarkSpan span = map_marks(painter->map, column, row);
    if (span.first != span.end && is_wall(painter->map, column, row)) {
        paint_marks(painter, true, column, row, area, image);
    }
}

void race_tiles_paint_machine(const TerrainPainter *painter, const Mark *mark, int32_t column,
                              int32_t row, PixelRect area, Image *image) {
    const TilePicture picture = race_tile_picture(mark);
    paint_picture(painter, &picture, (Placement){.scale = 1}, column, row, area, image);
}
