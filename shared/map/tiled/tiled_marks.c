#include "shared/map/tiled/tiled_marks.h"

#include "shared/map/map_finalise.h"
#include "shared/map/mark_limits.h"

#include <math.h>

enum { MAX_CELLS_SEARCHED = 16 * MAP_MAX_MARKS };

static void paint_row(TiledReader *reader, const TiledLayer *layer, const uint32_t *gids,
                      TileBox row) {
    for (int32_t i = 0; i < row.width; i++) {
        if ((gids[i] & GID_MASK) == 0) {
            continue;
        }
        if (tilesets_find(&reader->tilesets, gids[i])->placeable.kind == PLACEABLE_MARK) {
            tiled_paint_mark(reader, layer, gids[i], row.left + i, row.top);
        } else {
            tilesets_note_type(&reader->tilesets, gids[i],
                               "is in a race layer but is no race mark, and is left out",
                               &reader->files, reader->map);
        }
    }
}

bool tiled_read_race_layer(TiledReader *reader, const TiledLayer *layer, Error *error) {
    TileBox box;
    if (!tiled_measure_layer(layer->json, &box, error)) {
        return false;
    }
    reader->race_cells += (int64_t)box.width * box.height;
    if (reader->race_cells > DESIGN_MAX_CELLS) {
        return FAIL(error, "the race layers span more than %d tiles in all", DESIGN_MAX_CELLS);
    }
    uint32_t *gids = tiled_read_gids(reader->text, layer->json, box, error);
    if (gids == NULL) {
        return false;
    }
    for (int32_t row = 0; row < box.height; row++) {
        paint_row(reader, layer, gids + (ptrdiff_t)row * box.width,
                  (TileBox){box.left, box.top + row, box.width, 1});
    }
    free(gids);
    return true;
}

void tiled_paint_mark(TiledReader *reader, const TiledLayer *layer, uint32_t gid, int32_t column,
                      int32_t row) {
    const Mark mark = tilesets_find(&reader->tilesets, gid)->placeable.mark;
    tiled_queue_marked_area(reader, (MarkedArea){mark_flipped(mark, tiled_cell_flags(gid)),
                                                 .x = (column + 0.5) * TILE_SIZE + layer->offset_x,
                                                 .y = (row + 0.5) * TILE_SIZE + layer->offset_y,
                                                 .layer = layer->name});
}

void tiled_queue_marked_area(TiledReader *reader, MarkedArea area) {
    // One too many is enough for mark_add to refuse.
    if (reader->areas.count <= MAP_MAX_MARKS) {
        *LIST_ADD(reader->areas) = area;
    }
}

// The cells that lie within `reach` of `centre`, on an axis with `count` of them.
static void span_of(double centre, double reach, int32_t count, int32_t *first, int32_t *end) {
    *first = (int32_t)fmax(fmin(floor((centre - reach) / TILE_SIZE), count), 0);
    *end = (int32_t)fmax(fmin(floor((centre + reach) / TILE_SIZE) + 1, count), 0);
}

// A rectangle that is longer than a tile, and so thin that it can pass between cell centres, is
// widened until it covers one in each row or column along it. Exits have no need to be unbroken,
// and might reach into a wall.
static MarkedArea widen_if_thin(MarkedArea area) {
    const double cosine = cos(area.turn);
    const double sine = sin(area.turn);
    const double least = TILE_SIZE * fmax(fabs(cosine), fabs(sine));
    const bool is_exit = area.mark.kind == MARK_EXIT || area.mark.kind == MARK_CHECKPOINT_EXIT;
    if (is_exit || fmin(area.width, area.height) >= least ||
        fmax(area.width, area.height) <= TILE_SIZE) {
        return area;
    }
    const bool is_tall = area.width < area.height;
    *(is_tall ? &area.width : &area.height) = least;
    // One that lies on the border of two cells takes the right or lower one, as a point does.
    const double across_x = is_tall ? cosine : -sine;
    const double across_y = is_tall ? sine : cosine;
    const double shift = copysign(1e-6, across_x + across_y);
    area.x += shift * across_x;
    area.y += shift * across_y;
    return area;
}

// An area marks the cells whose centres it covers, and one that covers none marks its own centre's.
static bool place_area(Map *map, MarkedArea area, int64_t *searched, Error *error) {
    const double cosine = cos(area.turn);
    const double sine = sin(area.turn);
    int32_t left = 0;
    int32_t right = 0;
    int32_t top = 0;
    int32_t bottom = 0;
    span_of(area.x, (fabs(area.width * cosine) + fabs(area.height * sine)) / 2, map->width, &left,
            &right);
    span_of(area.y, (fabs(area.width * sine) + fabs(area.height * cosine)) / 2, map->height, &top,
            &bottom);
    *searched += (int64_t)(right - left) * (bottom - top);
    if (*searched > MAX_CELLS_SEARCHED) {
        return FAIL(error, "the marks' areas span more than %d tiles in all", MAX_CELLS_SEARCHED);
    }
    const int32_t before = map->marks.all.count;
    for (int32_t row = top; row < bottom; row++) {
        for (int32_t column = left; column < right; column++) {
            const double x = (column + 0.5) * TILE_SIZE - area.x;
            const double y = (row + 0.5) * TILE_SIZE - area.y;
            const bool is_covered = fabs(x * cosine + y * sine) <= area.width / 2 &&
                                    fabs(y * cosine - x * sine) <= area.height / 2;
            area.mark.cell = row * map->width + column;
            if (is_covered && !mark_add(map, area.mark, error)) {
                return false;
            }
        }
    }
    if (map->marks.all.count > before) {
        return true;
    }
    span_of(area.x, 0, map->width, &left, &right);
    span_of(area.y, 0, map->height, &top, &bottom);
    area.mark.cell = left < right && top < bottom ? top * map->width + left : -1;
    return mark_add(map, area.mark, error);
}

bool tiled_place_marks(const TiledReader *reader, double left, double top, Error *error) {
    int64_t searched = 0;
    for (int32_t i = 0; i < reader->areas.count; i++) {
        MarkedArea area = reader->areas.items[i];
        area.x -= left;
        area.y -= top;
        if (!place_area(reader->map, widen_if_thin(area), &searched, error)) {
            if (area.object != 0) {
                error_add_context(error, "object %d", area.object);
            }
            return FAIL_IN(error, "layer \"%s\"", area.layer);
        }
    }
    map_finalise(reader->map);
    return marks_check(reader->map, error);
}
