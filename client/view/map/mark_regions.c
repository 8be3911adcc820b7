#include "client/view/map/mark_regions.h"

#include "client/view/map/race_tile_style.h"

// Of the marks before one, and of those above it, so that no stack of marks takes long.
enum { MAX_COMPARED = 24 };

typedef struct {
    RegionCell *cell; // NULL until the part has one
    float cost;
} Anchor;

static bool are_alike(const Mark *a, const Mark *b) {
    Mark moved = *a;
    moved.cell = b->cell;
    return a->kind == b->kind && mark_compare(&moved, b) == 0;
}

// Union-find. Until the regions are numbered, `region` is the index of an earlier mark, or its own.
static int32_t find_root(RegionCell *cells, int32_t index) {
    while (cells[index].region != index) {
        cells[index].region = cells[cells[index].region].region;
        index = cells[index].region;
    }
    return index;
}

static void join_if_touching(const Map *map, RegionCell *cells, int32_t earlier, int32_t later) {
    const Mark *a = &map->marks.all.items[earlier];
    const Mark *b = &map->marks.all.items[later];
    const int32_t across = b->cell % map->width - a->cell % map->width;
    if (abs(across) > 1 || !are_alike(a, b)) {
        return;
    }
    if (across == 0 || b->cell - a->cell == across) {
        cells[earlier].joins |= across == 0 ? WAY_DOWN : WAY_RIGHT;
        cells[later].joins |= across == 0 ? WAY_UP : WAY_LEFT;
    }
    const int32_t first = find_root(cells, earlier);
    const int32_t second = find_root(cells, later);
    cells[MAX(first, second)].region = MIN(first, second);
}

static void join_all(const Map *map, RegionCell *cells) {
    const Mark *marks = map->marks.all.items;
    int32_t above = 0;
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        cells[i].region = i;
        const int32_t cell = marks[i].cell;
        for (int32_t j = i - 1; j >= MAX(i - MAX_COMPARED, 0) && marks[j].cell >= cell - 1; j--) {
            join_if_touching(map, cells, j, i);
        }
        while (marks[above].cell < cell - map->width - 1) {
            above++;
        }
        const int32_t end = MIN(above + MAX_COMPARED, i);
        for (int32_t j = above; j < end && marks[j].cell <= cell - map->width + 1; j++) {
            join_if_touching(map, cells, j, i);
        }
    }
}

static void number_regions(const Map *map, MarkRegions *found) {
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        const int32_t column = map->marks.all.items[i].cell % map->width;
        const int32_t row = map->marks.all.items[i].cell / map->width;
        RegionCell *cell = &found->cells[i];
        if (cell->region == i) {
            cell->region = found->regions.count;
            *LIST_ADD(found->regions) = (MarkRegion){.left = (int16_t)column, .top = (int16_t)row};
        } else {
            cell->region = found->cells[cell->region].region;
        }
        assert(found->regions.items != NULL); // the first mark starts a region
        MarkRegion *region = &found->regions.items[cell->region];
        const int32_t right = MAX(region->left + region->columns, column + 1);
        region->left = (int16_t)MIN(region->left, column);
        region->columns = (int16_t)(right - region->left);
        region->rows = (int16_t)(row + 1 - region->top);
        region->cell_count++;
    }
}

// Returns how many there are. A long diagonal gets larger parts, so never more than it has cells.
static int32_t cut_into_parts(MarkRegions *found) {
    int32_t count = 0;
    for (int32_t i = 0; i < found->regions.count; i++) {
        MarkRegion *region = &found->regions.items[i];
        region->parts_across = (int16_t)((region->columns - 1) / REGION_PART_COLUMNS + 1);
        region->parts_down = (int16_t)MIN((region->rows - 1) / REGION_PART_ROWS + 1,
                                          region->cell_count / region->parts_across);
        region->first_part = count;
        count += region->parts_across * region->parts_down;
    }
    return count;
}

static int32_t part_across(const MarkRegion *region, int32_t column) {
    return (column - region->left) * region->parts_across / region->columns;
}

static int32_t part_down(const MarkRegion *region, int32_t row) {
    return (row - region->top) * region->parts_down / region->rows;
}

Rect mark_region_part(const MarkRegion *region, int32_t column, int32_t row) {
    const float width = (float)(region->columns * TILE_SIZE) / (float)region->parts_across;
    const float height = (float)(region->rows * TILE_SIZE) / (float)region->parts_down;
    return (Rect){(float)(region->left * TILE_SIZE) + (float)part_across(region, column) * width,
                  (float)(region->top * TILE_SIZE) + (float)part_down(region, row) * height, width,
                  height};
}

static void choose_anchors(const Map *map, MarkRegions *found) {
    const int32_t count = cut_into_parts(found);
    Anchor *anchors = NEW_ARRAY(Anchor, count);
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        const Mark *mark = &map->marks.all.items[i];
        const int32_t column = mark->cell % map->width;
        const int32_t row = mark->cell / map->width;
        const MarkRegion *region = &found->regions.items[found->cells[i].region];
        const Vec2 middle = rect_centre(mark_region_part(region, column, row));
        const bool stands = mark_family_stands(race_tile_style(mark->kind)->family) &&
                            tile_is_wall(map_tile(map, column, row + 1));
        const float cost = vec2_length(vec2_sub(cell_centre(column, row), middle)) -
                           (stands ? (float)(MAP_MAX_SIDE * TILE_SIZE) : 0);
        Anchor *anchor = &anchors[region->first_part + part_across(region, column) +
                                  part_down(region, row) * region->parts_across];
        if (anchor->cell == NULL || cost < anchor->cost) {
            *anchor = (Anchor){&found->cells[i], cost};
        }
    }
    for (int32_t i = 0; i < count; i++) {
        if (anchors[i].cell != NULL) {
            anchors[i].cell->is_anchor = true;
        }
    }
    free(anchors);
}

MarkRegions mark_regions_find(const Map *map) {
    MarkRegions found = {0};
    if (map->marks.all.count > 0) {
        found.cells = NEW_ARRAY(RegionCell, map->marks.all.count);
        join_all(map, found.cells);
        number_regions(map, &found);
        choose_anchors(map, &found);
    }
    return found;
}

void mark_regions_release(MarkRegions *regions) {
    free(regions->cells);
    free(regions->regions.items);
    *regions = (MarkRegions){0};
}
