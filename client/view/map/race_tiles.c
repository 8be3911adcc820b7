#include "client/view/map/race_tiles.h"

#include "client/view/map/contour.h"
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

typedef struct {
    const Image *sheet;
    TileIcon id;
    Vec2 heading;
    Colour tint;
    int32_t number; // 0 for none
} Icon;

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
            // Only hook-through means anything in a wall, and nothing outside one.
            bits |= (MarkKindSet)((mark->kind == MARK_HOOK_THROUGH) == is_wall(map, x, y))
                    << mark->kind;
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
    const bool overlaps_walls = style_id != MARK_HOOK_THROUGH;
    Area region = {.painter = painter,
                   .style = race_tile_style(style_id),
                   .corner = {(float)(column * TILE_SIZE), (float)(row * TILE_SIZE)},
                   .is_wall = overlaps_walls && has(around, WALL_BIT, 0, 0)};
    bool is_near = false;
    for (int32_t y = -1; y <= 1; y++) {
        for (int32_t x = -1; x <= 1; x++) {
            const bool own = has(around, style_id, x, y);
            region.own.inside[y + 1][x + 1] = own;
            region.with_walls.inside[y + 1][x + 1] =
                own || (overlaps_walls && has(around, WALL_BIT, x, y) &&
                        count_beside(around, style_id, x, y) > 0);
            is_near = is_near || own;
        }
    }
    if (is_near && region.style->pattern != PATTERN_NONE) {
        shade_tile(painter, column, row, shade_area, &region, area, image);
    }
}

static Colour shade_icon(const void *context, Vec2 in_tile) {
    const Icon *icon = context;
    const Vec2 off = {in_tile.x - HALF_TILE, in_tile.y - HALF_TILE};
    const Vec2 at = {(off.x * icon->heading.x + off.y * icon->heading.y),
                     (off.y * icon->heading.x - off.x * icon->heading.y)};
    const Colour plain = tile_icon_sample(icon->sheet, icon->id, at);
    const Colour tint = icon->tint;
    const Colour tinted = {
        (uint8_t)(plain.red * tint.red / 255), (uint8_t)(plain.green * tint.green / 255),
        (uint8_t)(plain.blue * tint.blue / 255), (uint8_t)(plain.alpha * tint.alpha / 255)};
    if (icon->number == 0) {
        return tinted;
    }
    const float right = icon->number < 10 ? 9.5F : icon->number < 100 ? 6 : 2;
    return colour_over(
        tile_icon_sample_number(icon->sheet, icon->number, vec2_sub(off, (Vec2){right, 8.5F})),
        tinted);
}

// A wide area shows its icon on a few tiles, a narrow one on every other tile.
static bool shows_icon(const Neighbourhood *around, int32_t style_id, int32_t column, int32_t row) {
    const int32_t beside = count_beside(around, style_id, 0, 0);
    if (beside == 0 || style_id == MARK_SPEEDUP || style_id == MARK_STOPPER ||
        race_tile_style(style_id)->pattern == PATTERN_NONE) {
        return true;
    }
    return beside == 4 ? (row & 1) == 0 && ((column + row) & 3) == 0 : ((column + row) & 1) == 0;
}

static void paint_stopper(const TerrainPainter *painter, Icon icon, uint8_t ways, int32_t column,
                          int32_t row, PixelRect area, Image *image) {
    static const Vec2 HEADINGS[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}}; // in the order of the ways
    for (int32_t i = 0; i < COUNT_OF(HEADINGS); i++) {
        icon.heading = HEADINGS[i];
        if ((ways >> i & 1) != 0) {
            shade_tile(painter, column, row, shade_icon, &icon, area, image);
        }
    }
}

static void paint_icon(const TerrainPainter *painter, const Mark *mark, int32_t column, int32_t row,
                       PixelRect area, Image *image) {
    const RaceTileStyle *style = race_tile_style(mark->kind);
    Icon icon = {&painter->materials[MATERIAL_TILE_ICONS], style->icon,
                 vec2_from_angle((float)mark->degrees * FULL_TURN / 360),
                 style->pattern == PATTERN_NONE ? race_tile_colour(mark) : COLOUR_WHITE,
                 mark->number};
    if (mark->kind == MARK_STOPPER && mark->ways != ALL_WAYS) {
        paint_stopper(painter, icon, mark->ways, column, row, area, image);
        return;
    }
    icon.id = mark->kind == MARK_STOPPER ? TILE_ICON_NO_ENTRY : icon.id;
    if (icon.id != TILE_ICON_NONE) {
        shade_tile(painter, column, row, shade_icon, &icon, area, image);
    }
}

void race_tiles_paint_fields(const TerrainPainter *painter, int32_t column, int32_t row,
                             PixelRect area, Image *image) {
    const Neighbourhood around = neighbourhood_of(painter->map, column, row);
    for (int32_t style_id = RACE_TILE_STYLE_FREEZE; style_id >= 0; style_id--) {
        if (style_id != MARK_HOOK_THROUGH) {
            paint_area(painter, &around, style_id, column, row, area, image);
        }
    }
    const MarkSpan span = map_marks(painter->map, column, row);
    const Mark freeze = {.kind = RACE_TILE_STYLE_FREEZE};
    if (span.first == span.end && has(&around, RACE_TILE_STYLE_FREEZE, 0, 0) &&
        shows_icon(&around, RACE_TILE_STYLE_FREEZE, column, row)) {
        paint_icon(painter, &freeze, column, row, area, image);
    }
    for (const Mark *mark = span.first; mark != span.end; mark++) {
        // One of each kind, so that no map can make a tile take long.
        if ((mark == span.first || mark[-1].kind != mark->kind) && has(&around, mark->kind, 0, 0) &&
            shows_icon(&around, mark->kind, column, row)) {
            paint_icon(painter, mark, column, row, area, image);
        }
    }
}

void race_tiles_paint_walls(const TerrainPainter *painter, int32_t column, int32_t row,
                            PixelRect area, Image *image) {
    if (marks_have(&painter->map->marks, MARK_HOOK_THROUGH)) {
        const Neighbourhood around = neighbourhood_of(painter->map, column, row);
        paint_area(painter, &around, MARK_HOOK_THROUGH, column, row, area, image);
    }
}
