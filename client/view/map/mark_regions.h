// Groups a map's marks into regions of equal marks that touch, and picks the few cells of each that
// carry its banner, lever or emblem. It takes time in proportion to the number of marks.
#pragma once

#include "client/platform/graphics/geometry.h"
#include "shared/map/map.h"

// A larger region is cut into equal parts, so that an emblem is in view wherever a tee meets it.
enum { REGION_PART_COLUMNS = 22, REGION_PART_ROWS = 14 };

typedef struct {
    int16_t left, top, columns, rows;
    int16_t parts_across, parts_down;
    int32_t cell_count;
    int32_t first_part; // among those of all regions
} MarkRegion;

typedef struct {
    int32_t region;
    uint8_t joins;  // the ways, such as WAY_LEFT, in which the next cell is of the region too
    bool is_anchor; // one cell in each part: the nearest to its middle, or to that on a floor
} RegionCell;

// A zeroed one is empty.
typedef struct {
    RegionCell *cells; // for each of the map's marks
    LIST(MarkRegion) regions;
} MarkRegions;

MarkRegions mark_regions_find(const Map *map);
void mark_regions_release(MarkRegions *regions);

// The part that holds a cell, in world units.
Rect mark_region_part(const MarkRegion *region, int32_t column, int32_t row);

static inline Vec2 cell_centre(int32_t column, int32_t row) {
    return (Vec2){((float)column + 0.5F) * TILE_SIZE, ((float)row + 0.5F) * TILE_SIZE};
}
