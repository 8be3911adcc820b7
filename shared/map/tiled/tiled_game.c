#include "shared/map/tiled/tiled_game.h"

#include "shared/map/tiled/tiled_json.h"
#include "shared/map/tiled/tiled_marks.h"

#include <math.h>
#include <string.h>

enum {
    CHUNK_MARGIN = 256, // chunks reach beyond what is drawn in them
    MAX_SPOTS = MAP_MAX_SPAWNS + MAP_MAX_PICKUPS + MAP_MAX_FLAGS,
};

void tiled_queue_placement(TiledReader *reader, Placement placement) {
    // One too many is enough for placeable_add_to_map to say which limit was passed.
    if (reader->placements.count <= MAX_SPOTS) {
        *LIST_ADD(reader->placements) = placement;
    }
}

static bool check_size(TileBox box, int32_t slack, Error *error) {
    if (MAX(box.width, box.height) > MAP_MAX_SIDE + slack) {
        return FAIL(error, "it spans %d x %d tiles, over the limit of %d each way", box.width,
                    box.height, MAP_MAX_SIDE);
    }
    return map_check_size(MAX(box.width - slack, 1), MAX(box.height - slack, 1), error);
}

static void read_row(TiledReader *reader, const uint32_t *gids, int32_t row) {
    const TiledLayer *layer = &reader->game.layer;
    const TileBox box = reader->game.box;
    uint8_t *tiles = reader->game.tiles + (ptrdiff_t)row * box.width;
    int32_t first = box.width;
    int32_t last = -1;
    for (int32_t column = 0; column < box.width; column++) {
        if ((gids[column] & GID_MASK) == 0) {
            continue;
        }
        first = MIN(first, column);
        last = column;
        const Placeable *placeable = &tilesets_find(&reader->tilesets, gids[column])->placeable;
        if (placeable->kind == PLACEABLE_TILE) {
            tiles[column] = (uint8_t)placeable->tile;
        } else if (placeable->kind == PLACEABLE_MARK) {
            tiled_paint_mark(reader, layer, gids[column], box.left + column, box.top + row);
        } else if (placeable->kind == PLACEABLE_UNKNOWN) {
            tilesets_note_type(
                &reader->tilesets, gids[column],
                "is in the game layer with no type that the game knows, and plays as air",
                &reader->files, reader->map);
        } else {
            const double x = (box.left + column + 0.5) * TILE_SIZE + layer->offset_x;
            const double y = (box.top + row + 0.5) * TILE_SIZE + layer->offset_y;
            tiled_queue_placement(reader, (Placement){*placeable, x, y, layer->name, 0});
        }
    }
    if (last >= 0) {
        const TileBox drawn = {box.left + first, box.top + row, last - first + 1, 1};
        reader->game.drawn = tile_box_join(reader->game.drawn, drawn);
    }
}

bool tiled_read_game_layer(TiledReader *reader, const TiledLayer *layer, Error *error) {
    if (reader->game.layer.json != NULL) {
        return FAIL(error, "there is a tile layer named \"game\" already, and a map has just one");
    }
    reader->game.layer = *layer;
    TileBox *box = &reader->game.box;
    if (!tiled_measure_layer(layer->json, box, error) ||
        !check_size(*box, reader->is_infinite ? CHUNK_MARGIN : 0, error)) {
        return false;
    }
    if (!reader->is_infinite && (box->width != reader->width || box->height != reader->height)) {
        return FAIL(error, "it is %d x %d tiles, but the map is %g x %g", box->width, box->height,
                    reader->width, reader->height);
    }
    uint32_t *gids = tiled_read_gids(reader->text, layer->json, *box, error);
    if (gids == NULL) {
        return false;
    }
    reader->game.tiles = memory_new((size_t)box->width * (size_t)box->height, 1);
    for (int32_t row = 0; row < box->height; row++) {
        read_row(reader, gids + (ptrdiff_t)row * box->width, row);
    }
    free(gids);
    if (layer->parallax_x != 1 || layer->parallax_y != 1 || layer->scale != 1) {
        map_note_unsupported(reader->map, "parallax or scale on the game layer");
    }
    return true;
}

// Rounded down. A value that is too large for any map, or NaN, gives one that is still too large.
static int32_t whole_units(double units) {
    return (int32_t)floor(fmax(fmin(units, DESIGN_MAX_NUMBER), -DESIGN_MAX_NUMBER));
}

// An infinite map is cropped to its game tiles and placeables.
static TileBox extent_of(const TiledReader *reader) {
    if (!reader->is_infinite) {
        return reader->game.box;
    }
    TileBox extent = reader->game.drawn;
    for (int32_t i = 0; i < reader->placements.count; i++) {
        const Placement *placement = &reader->placements.items[i];
        const int32_t column =
            whole_units((placement->x - reader->game.layer.offset_x) / TILE_SIZE);
        const int32_t row = whole_units((placement->y - reader->game.layer.offset_y) / TILE_SIZE);
        extent = tile_box_join(extent, (TileBox){column, row, 1, 1});
    }
    return extent;
}

static void copy_grid(const TiledReader *reader, TileBox extent) {
    Map *map = reader->map;
    const TileBox box = reader->game.box;
    const TileBox drawn = reader->game.drawn;
    free(map->tiles);
    map->width = extent.width;
    map->height = extent.height;
    map->tiles = memory_new((size_t)extent.width * (size_t)extent.height, 1);
    for (ptrdiff_t row = drawn.top; row < drawn.top + drawn.height; row++) {
        memcpy(map->tiles + (row - extent.top) * extent.width + (drawn.left - extent.left),
               reader->game.tiles + (row - box.top) * box.width + (drawn.left - box.left),
               (size_t)drawn.width);
    }
}

static bool add_placeables(const TiledReader *reader, double left, double top, Error *error) {
    for (int32_t i = 0; i < reader->placements.count; i++) {
        const Placement *placement = &reader->placements.items[i];
        if (!placeable_add_to_map(reader->map, &placement->placeable,
                                  whole_units(placement->x - left), whole_units(placement->y - top),
                                  error)) {
            if (placement->object != 0) {
                error_add_context(error, "object %d", placement->object);
            }
            return FAIL_IN(error, "layer \"%s\"", placement->layer);
        }
    }
    return true;
}

static bool move_point(float *x, float *y, double left, double top) {
    *x = tiled_float((double)*x - left);
    *y = tiled_float((double)*y - top);
    return design_point_fits((DesignPoint){*x, *y});
}

// The view moves too, so a layer moves in proportion to its parallax.
static bool move_design(Design *design, double left, double top) {
    bool fits =
        !design->has_thumbnail || move_point(&design->thumbnail.x, &design->thumbnail.y, left, top);
    for (int32_t i = 0; i < design->layers.count; i++) {
        DesignLayer *layer = &design->layers.items[i];
        fits =
            fits && move_point(&layer->offset.x, &layer->offset.y, left * (double)layer->parallax.x,
                               top * (double)layer->parallax.y);
    }
    for (int32_t i = 0; i < design->signs.count; i++) {
        DesignBox *box = &design->signs.items[i].box;
        fits = fits && move_point(&box->x, &box->y, left, top);
    }
    for (int32_t i = 0; i < design->zones.count; i++) {
        DesignBox *box = &design->zones.items[i].box;
        fits = fits && move_point(&box->x, &box->y, left, top);
    }
    for (int32_t i = 0; i < design->landmarks.count; i++) {
        DesignBox *box = &design->landmarks.items[i].box;
        fits = fits && move_point(&box->x, &box->y, left, top);
    }
    return fits;
}

bool tiled_finish_game(TiledReader *reader, Error *error) {
    const TiledLayer *layer = &reader->game.layer;
    if (layer->json == NULL) {
        return FAIL(error, "it needs a tile layer named \"game\"");
    }
    const TileBox extent = extent_of(reader);
    if (!check_size(extent, 0, error)) {
        return FAIL_IN(error, "layer \"%s\"", layer->name);
    }
    if (extent.width > 0) {
        copy_grid(reader, extent);
    }
    const double left = (double)extent.left * TILE_SIZE + layer->offset_x;
    const double top = (double)extent.top * TILE_SIZE + layer->offset_y;
    if (!add_placeables(reader, left, top, error) || !tiled_place_marks(reader, left, top, error)) {
        return false;
    }
    if (!move_design(&reader->map->design, left, top)) {
        return FAIL(error, "a layer, sign or marker lies too far from the game layer");
    }
    return map_check_playable(reader->map, error) || FAIL_IN(error, "layer \"%s\"", layer->name);
}
