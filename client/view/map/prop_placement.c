#include "client/view/map/prop_placement.h"

#include "client/view/map/contour.h"
#include "client/view/map/landmarks.h"
#include "shared/base/hash.h"

// How far a prop reaches into the wall that holds it, so that no gap shows at a ragged edge.
#define WALL_OVERLAP 4.0F
#define CLUSTER_TILES 7.0F
// The share of the smaller one that two props on a floor or a ceiling may have in common.
#define MAX_OVERLAP 0.5F

// A prop that its tile has drawn by chance and has room for. A neighbour may still displace it.
typedef struct {
    PlacedProp placed;
    float roll; // the lower one stays
} Candidate;

float prop_size_factor(const ThemeProp *prop, int32_t size) {
    return 1 - prop->shrink * (float)size / (PROP_SIZES - 1);
}

static PixelRect tiles_under(Rect world) {
    const int32_t left = floor_to_int(world.x / TILE_SIZE);
    const int32_t top = floor_to_int(world.y / TILE_SIZE);
    return (PixelRect){left, top, ceil_to_int((world.x + world.width) / TILE_SIZE) - left,
                       ceil_to_int((world.y + world.height) / TILE_SIZE) - top};
}

PixelRect prop_tiles_near(const ThemeProp *prop, Rect world) {
    const Vec2 size = prop->source.size;
    const float above = prop->place == PLACE_FLOOR ? WALL_OVERLAP : size.y + TILE_SIZE;
    const float below = prop->place == PLACE_FLOOR ? size.y : 0;
    return tiles_under((Rect){world.x - size.x / 2 - 1, world.y - above, world.width + size.x + 2,
                              world.height + above + below + 1});
}

static bool shows_mark(const TerrainPainter *painter, int32_t column, int32_t row) {
    const MarkSpan marks = map_marks(painter->map, column, row);
    for (const Mark *mark = marks.first; mark != marks.end; mark++) {
        if (mark_is_shown(painter->marks, mark->kind)) {
            return true;
        }
    }
    return false;
}

// Marked cells never count, so that no prop clutters them.
static bool is_all(const TerrainPainter *painter, Rect world, Tile tile) {
    const PixelRect tiles = tiles_under(world);
    for (int32_t row = tiles.y; row < tiles.y + tiles.height; row++) {
        for (int32_t column = tiles.x; column < tiles.x + tiles.width; column++) {
            if (map_tile(painter->map, column, row) != tile || shows_mark(painter, column, row)) {
                return false;
            }
        }
    }
    return true;
}

static float cave_depth_at(const TerrainPainter *painter, float x, float y) {
    return cave_mask_depth(painter->caves, round_to_int(x / TILE_SIZE),
                           round_to_int(y / TILE_SIZE));
}

static bool is_on_back_wall(const TerrainPainter *painter, Rect bounds) {
    for (int32_t i = 0; i < 4; i++) {
        if (cave_depth_at(painter, bounds.x + (i % 2 == 0 ? 0 : bounds.width),
                          bounds.y + (i < 2 ? 0 : bounds.height)) < 1.5F * TILE_SIZE) {
            return false;
        }
    }
    return true;
}

// Where a prop held by the tile whose top edge passes through `anchor` would go, if it fits.
static bool find_area(const TerrainPainter *painter, const ThemeProp *prop, Vec2 anchor, Vec2 size,
                      Rect *bounds) {
    *bounds = (Rect){anchor.x - size.x / 2, anchor.y, size.x, size.y};
    if (prop->place == PLACE_BURIED) {
        return is_all(painter, rect_grow(*bounds, TILE_SIZE * 0.6F), TILE_SOLID);
    }
    if (prop->place == PLACE_WALL) {
        return is_on_back_wall(painter, *bounds) &&
               is_all(painter, rect_grow(*bounds, TILE_SIZE * 0.3F), TILE_AIR);
    }
    const float base_width = fminf(size.x, size.x > size.y ? INFINITY : TILE_SIZE * 2) + 10;
    const Rect base = {anchor.x - base_width / 2, anchor.y, base_width, 1};
    bounds->y += prop->place == PLACE_FLOOR ? -size.y : TILE_SIZE;
    const bool fits = is_all(painter, base, TILE_SOLID) && is_all(painter, *bounds, TILE_AIR);
    bounds->y += prop->place == PLACE_FLOOR ? WALL_OVERLAP : -WALL_OVERLAP;
    return fits && (prop->habitat == HABITAT_ANYWHERE ||
                    (cave_depth_at(painter, anchor.x, rect_centre(*bounds).y) > 0) ==
                        (prop->habitat == HABITAT_CAVE));
}

// A quick test that most tiles fail.
static bool can_hold(const Map *map, int32_t place, int32_t column, int32_t row) {
    if (map_tile(map, column, row) != (place == PLACE_WALL ? TILE_AIR : TILE_SOLID)) {
        return false;
    }
    return place == PLACE_BURIED || place == PLACE_WALL ||
           map_tile(map, column, row + (place == PLACE_FLOOR ? -1 : 1)) == TILE_AIR;
}

static bool find_candidate(const TerrainPainter *painter, int32_t index, int32_t column,
                           int32_t row, Candidate *candidate) {
    const ThemeProp *prop = &painter->theme->props[index];
    if (!can_hold(painter->map, prop->place, column, row)) {
        return false;
    }
    Random random = {.seed = painter->seed ^ (uint64_t)index << 56 ^
                             (uint32_t)column * UINT64_C(0x1000000) ^ (uint32_t)row};
    candidate->roll = (float)random_real(&random, 0, 1);
    if (candidate->roll >= prop->chance * (1 + prop->cluster)) {
        return false;
    }
    // All props share the patches, so that they gather in groups with bare ground between.
    const float patch =
        3 * contour_noise((Vec2){(float)column / CLUSTER_TILES, (float)row / CLUSTER_TILES});
    if (candidate->roll >= prop->chance * (1 + prop->cluster * CLAMP(patch, -1, 1))) {
        return false;
    }
    PlacedProp *placed = &candidate->placed;
    placed->size = prop->shrink > 0 ? random_int(&random, 0, PROP_SIZES - 1) : 0;
    placed->mirrored = random_int(&random, 0, 1) == 1;
    const Vec2 anchor = {((float)column + (float)random_real(&random, 0, 1)) * TILE_SIZE,
                         (float)row * TILE_SIZE};
    return find_area(painter, prop, anchor,
                     vec2_scale(prop->source.size, prop_size_factor(prop, placed->size)),
                     &placed->bounds);
}

// Poisson disc sampling: of two candidates for one prop within its spacing, at most one stays.
static bool is_spaced(const TerrainPainter *painter, int32_t index, int32_t column, int32_t row,
                      const Candidate *candidate) {
    const ThemeProp *prop = &painter->theme->props[index];
    const float spacing = fmaxf(prop->spacing, prop->source.size.x / TILE_SIZE);
    const int32_t radius = floor_to_int(spacing);
    for (int32_t y = -radius; y <= radius; y++) {
        const int32_t reach = floor_to_int(sqrtf(spacing * spacing - (float)(y * y)));
        for (int32_t x = -reach; x <= reach; x++) {
            Candidate other;
            if ((x != 0 || y != 0) && find_candidate(painter, index, column + x, row + y, &other) &&
                other.roll <= candidate->roll) {
                return false;
            }
        }
    }
    return true;
}

static bool overlap_too_much(int32_t place, Rect a, Rect b) {
    const Rect common = rect_overlap(a, b);
    if (rect_is_empty(common) || place == PLACE_BURIED || place == PLACE_WALL) {
        return !rect_is_empty(common);
    }
    // Something low may stand in front of something tall.
    return common.width > MAX_OVERLAP * fminf(a.width, b.width) &&
           common.height > MAX_OVERLAP * fmaxf(a.height, b.height);
}

static bool is_in_the_way(const TerrainPainter *painter, int32_t index, Rect bounds) {
    const ThemeProp *prop = &painter->theme->props[index];
    const PixelRect tiles = prop_tiles_near(prop, bounds);
    for (int32_t row = tiles.y; row < tiles.y + tiles.height; row++) {
        for (int32_t column = tiles.x; column < tiles.x + tiles.width; column++) {
            Candidate other;
            if (find_candidate(painter, index, column, row, &other) &&
                overlap_too_much(prop->place, other.placed.bounds, bounds) &&
                is_spaced(painter, index, column, row, &other)) {
                return true;
            }
        }
    }
    return false;
}

bool prop_place(const TerrainPainter *painter, int32_t index, int32_t column, int32_t row,
                PlacedProp *placed) {
    const ThemeProp *props = painter->theme->props;
    Candidate candidate;
    if (!find_candidate(painter, index, column, row, &candidate) ||
        landmarks_exclude_prop(painter, candidate.placed.bounds) ||
        !is_spaced(painter, index, column, row, &candidate)) {
        return false;
    }
    for (int32_t earlier = 0; earlier < index; earlier++) {
        if (props[earlier].place == props[index].place &&
            is_in_the_way(painter, earlier, candidate.placed.bounds)) {
            return false;
        }
    }
    *placed = candidate.placed;
    return true;
}
