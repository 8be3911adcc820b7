#include "client/view/map/props.h"

#include "client/view/map/landmarks.h"
#include "shared/base/hash.h"

// How far a prop reaches into the wall that holds it, so that no gap shows at a ragged edge.
#define WALL_OVERLAP 4.0F

// Marked cells never count, so that no prop clutters them.
static bool is_all(const Map *map, Rect world, Tile tile) {
    const int32_t right = ceil_to_int((world.x + world.width) / TILE_SIZE);
    const int32_t bottom = ceil_to_int((world.y + world.height) / TILE_SIZE);
    for (int32_t row = floor_to_int(world.y / TILE_SIZE); row < bottom; row++) {
        for (int32_t column = floor_to_int(world.x / TILE_SIZE); column < right; column++) {
            const MarkSpan marks = map_marks(map, column, row);
            if (map_tile(map, column, row) != tile || marks.first != marks.end) {
                return false;
            }
        }
    }
    return true;
}

// Where a prop held by the tile whose top edge passes through `anchor` would go, if it fits.
static bool find_area(const Map *map, PropPlace place, Vec2 anchor, Vec2 size, Rect *bounds) {
    *bounds = (Rect){anchor.x - size.x / 2, anchor.y, size.x, size.y};
    if (place == PLACE_BURIED) {
        return is_all(map, rect_grow(*bounds, TILE_SIZE * 0.6F), TILE_SOLID);
    }
    const float base_width = fminf(size.x, TILE_SIZE * 2) + 10;
    const Rect base = {anchor.x - base_width / 2, anchor.y, base_width, 1};
    bounds->y += place == PLACE_FLOOR ? -size.y : TILE_SIZE;
    const bool fits = is_all(map, base, TILE_SOLID) && is_all(map, *bounds, TILE_AIR);
    bounds->y += place == PLACE_FLOOR ? WALL_OVERLAP : -WALL_OVERLAP;
    return fits;
}

static void blit_at(const TerrainPainter *painter, const Image *prop_image, Vec2 corner,
                    bool mirrored, PixelRect area, Image *image) {
    image_blit(image, prop_image, round_to_int(corner.x * painter->scale) - area.x,
               round_to_int(corner.y * painter->scale) - area.y, mirrored);
}

static bool roll_chance(int32_t index, int32_t column, int32_t row, float chance, Random *random) {
    *random = (Random){
        .seed = hash_add(hash_add((uint64_t)index << 32, (uint32_t)column), (uint32_t)row)};
    return (float)random_real(random, 0, 1) < chance;
}

// Two of the same prop never overlap: the one further right is dropped.
static bool is_chosen(const ThemeProp *prop, int32_t index, int32_t column, int32_t row,
                      Random *random) {
    const int32_t spacing = floor_to_int(prop->source.size.x / TILE_SIZE);
    for (int32_t before = 1; before <= spacing; before++) {
        if (roll_chance(index, column - before, row, prop->chance, random)) {
            return false;
        }
    }
    return roll_chance(index, column, row, prop->chance, random);
}

static void scatter(const TerrainPainter *painter, int32_t index, PixelRect area, Image *image) {
    const ThemeProp *prop = &painter->theme->props[index];
    const Vec2 size = prop->source.size;
    const PixelRect tiles =
        shading_tiles_near(painter, area, (Vec2){size.x / 2 + 1, size.y + TILE_SIZE});
    for (int32_t row = tiles.y; row < tiles.y + tiles.height; row++) {
        for (int32_t column = tiles.x; column < tiles.x + tiles.width; column++) {
            Random random;
            if (map_tile(painter->map, column, row) != TILE_SOLID ||
                !is_chosen(prop, index, column, row, &random)) {
                continue;
            }
            const Vec2 anchor = {((float)column + (float)random_real(&random, 0, 1)) * TILE_SIZE,
                                 (float)row * TILE_SIZE};
            Rect bounds;
            if (find_area(painter->map, (PropPlace)prop->place, anchor, size, &bounds) &&
!landmarks_exclude_prop(painter, bounds)) {
                blit_at(painter, &painter->props[index], (Vec2){bounds.x, bounds.y},
                        random_int(&random, 0, 1) == 1, area, image);
            }
        }
    }
}

void props_paint(const TerrainPainter *painter, PropPlace place, PixelRect area, Image *image) {
    for (int32_t i = 0; i < painter->theme->prop_count; i++) {
        if (painter->theme->props[i].place == (int32_t)place) {
            scatter(painter, i, area, image);
        }
    }
}

void props_paint_hazards(const TerrainPainter *painter, PixelRect area, Image *image) {
    const PixelRect tiles = shading_tiles_near(painter, area, (Vec2){TILE_SIZE, TILE_SIZE});
    for (int32_t row = tiles.y; row < tiles.y + tiles.height; row++) {
        for (int32_t column = tiles.x; column < tiles.x + tiles.width; column++) {
            if (map_tile(painter->map, column, row) != TILE_DEATH) {
                continue;
            }
            const Material material = tile_is_wall(map_tile(painter->map, column, row + 1))
                                          ? MATERIAL_SPIKES
                                          : MATERIAL_BURR;
            const Vec2 centre = {((float)column + 0.5F) * TILE_SIZE,
                                 ((float)row + 0.5F) * TILE_SIZE};
            const Vec2 corner =
                vec2_add_scaled(centre, painter->theme->materials[material].size, -0.5F);
            blit_at(painter, &painter->materials[material], corner, false, area, image);
        }
    }
}
