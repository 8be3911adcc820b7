#include "client/view/map/race_tiles.h"

#include "client/view/map/ice_shader.h"
#include "client/view/map/mark_shaders.h"
#include "client/view/map/race_tile_picture.h"
#include "client/view/map/race_tile_style.h"

// In world units.
#define CORNER_RADIUS 8.0F
#define ICICLE_REACH 15.0F
#define WALL_OVERLAP                                                                               \
    7.0F // how far an area reaches under a wall, to fill its rounded and rough edges

enum { REACH = 2, SIDE = 2 * REACH + 1, WALL_BIT = RACE_TILE_STYLE_COUNT }; // REACH is in tiles

_Static_assert(WALL_BIT < 8 * sizeof(MarkKindSet), "widen MarkKindSet");

// A bit for each style in the tiles around one, and WALL_BIT.
typedef struct {
    MarkKindSet bits[SIDE][SIDE];
} Neighbourhood;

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

bool race_tiles_present(const Map *map, MarkDisplay display) {
    return (map->marks.kinds & ~display.hidden) != 0 ||
           (mark_is_shown(display, RACE_TILE_STYLE_FREEZE) &&
            memchr(map->tiles, TILE_FREEZE, (size_t)map->width * (size_t)map->height) != NULL);
}

bool race_tiles_is_clear(const TerrainPainter *painter, int32_t column, int32_t row) {
    const Tile tile = map_tile(painter->map, column, row);
    const bool is_ice = mark_is_shown(painter->marks, RACE_TILE_STYLE_FREEZE) &&
                        (tile == TILE_FREEZE || ice_is_pool_bottom(painter->map, column, row));
    return tile_is_open(tile) && !is_ice;
}

static Neighbourhood neighbourhood_of(const TerrainPainter *painter, int32_t column, int32_t row) {
    const Map *map = painter->map;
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
        around.bits[i / SIDE][i % SIDE] = bits & ~painter->marks.hidden;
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

// An area and how it is shaded.
typedef struct {
    MarkArea area;
    MarkShader *shade;
    float overhang; // how far outside the area it paints
} ShadedArea;

static Colour shade_area(const void *context, Vec2 in_tile) {
    const ShadedArea *shaded = context;
    const MarkArea *area = &shaded->area;
    if (area->is_wall && contour_depth(&area->own, in_tile, CORNER_ROUND, 0) < -WALL_OVERLAP) {
        return (Colour){0};
    }
    const float depth = contour_depth(&area->with_walls, in_tile, CORNER_ROUND, CORNER_RADIUS);
    return depth > -shaded->overhang ? shaded->shade(area, in_tile, depth) : (Colour){0};
}

// The tile is inside, or lies in an inner corner, which is filled.
static bool reaches_tile(const Contour *contour) {
    const bool(*inside)[3] = contour->inside;
    return inside[1][1] || ((inside[0][1] || inside[2][1]) && (inside[1][0] || inside[1][2]));
}

// Takes what depends on the mark from the tile itself, or else from one beside it.
static void describe_area(MarkArea *area, int32_t style_id, int32_t column, int32_t row) {
    static const int32_t NEAREST_FIRST[] = {4, 1, 3, 5, 7, 0, 2, 6, 8};
    const Map *map = area->painter->map;
    int32_t i = 0;
    while (!area->own.inside[NEAREST_FIRST[i] / 3][NEAREST_FIRST[i] % 3]) {
        i++;
    }
    column += NEAREST_FIRST[i] % 3 - 1;
    row += NEAREST_FIRST[i] / 3 - 1;
    if (style_id == RACE_TILE_STYLE_FREEZE) {
        area->is_water = ice_is_water(map, column, row);
        return;
    }
    const Mark *mark = mark_span_find(map_marks(map, column, row), (MarkKind)style_id);
    area->colour = area->painter->marks.is_plain ? race_tile_colour(mark) : mark_colour(mark);
    area->is_water = area->style->family == FAMILY_PORTAL && ice_is_pool_bottom(map, column, row);
    area->is_switched = mark->number != 0;
}

static void paint_area(const TerrainPainter *painter, const Neighbourhood *around, int32_t style_id,
                       int32_t column, int32_t row, PixelRect area, Image *image) {
    const RaceTileStyle *style = race_tile_style(style_id);
    const bool overlaps_walls = !style->is_on_walls;
    ShadedArea shaded = {{.painter = painter,
                          .style = style,
                          .colour = colour_rgb(style->colour),
                          .corner = {(float)(column * TILE_SIZE), (float)(row * TILE_SIZE)},
                          .is_wall = overlaps_walls && has(around, WALL_BIT, 0, 0)},
                         mark_shader_of(style, painter->marks.is_plain),
                         1 / painter->scale};
    for (int32_t y = -1; y <= 1; y++) {
        for (int32_t x = -1; x <= 1; x++) {
            const bool own = has(around, style_id, x, y);
            shaded.area.own.inside[y + 1][x + 1] = own;
            shaded.area.with_walls.inside[y + 1][x + 1] =
                own || (overlaps_walls && has(around, WALL_BIT, x, y) &&
                        count_beside(around, style_id, x, y) > 0);
        }
    }
    const bool has_icicles =
        style->family == FAMILY_ICE && !painter->marks.is_plain && shaded.area.own.inside[0][1];
    shaded.overhang = has_icicles ? ICICLE_REACH : shaded.overhang;
    if (shaded.shade != NULL && (has_icicles || reaches_tile(&shaded.area.with_walls))) {
        describe_area(&shaded.area, style_id, column, row);
        shade_tile(painter, column, row, shade_area, &shaded, area, image);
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
    const Neighbourhood around = neighbourhood_of(painter, column, row);
    MarkKindSet near = 0;
    for (int32_t i = 0; i < 3 * 3; i++) {
        near |= around.bits[REACH - 1 + i / 3][REACH - 1 + i % 3];
    }
    near &= ~((MarkKindSet)1 << WALL_BIT);
    // Teleporters go on top, since they take a tee away from whatever else is there.
    for (int32_t is_portal = 0; near != 0 && is_portal <= 1; is_portal++) {
        for (int32_t style_id = RACE_TILE_STYLE_FREEZE; style_id >= 0; style_id--) {
            if ((near >> style_id & 1) != 0 && race_tile_style(style_id)->is_on_walls == on_walls &&
                (race_tile_style(style_id)->family == FAMILY_PORTAL) == is_portal) {
                paint_area(painter, &around, style_id, column, row, area, image);
            }
        }
    }
    if (painter->marks.is_plain && has(&around, WALL_BIT, 0, 0) == on_walls) {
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
