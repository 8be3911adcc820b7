// The sprites of each family of marks: banners, fires, geysers, portals, levers and so on.
#pragma once

#include "client/view/map/mark_cell.h"
#include "client/view/map/race_tile_style.h"

// Either may be NULL.
typedef struct {
    MarkDrawer *each_cell;
    MarkDrawer *anchor; // drawn over all cells
} MarkDrawers;

MarkDrawers mark_drawers_of(MarkFamily family, bool is_plain);
