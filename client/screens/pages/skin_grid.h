// The scrolling grid of skins on the player's page, in groups by where they come from.
#pragma once

#include "client/screens/page.h"

// A zeroed one lists every skin, and first scrolls to the one that is worn.
typedef struct {
    char search[NAME_SIZE];
    bool by_part; // a tile changes one part, and not the whole skin
    SkinPart part;

    // The skins that match, which are looked for again only when something has changed.
    char searched[NAME_SIZE];
    uint32_t revision;
    int32_t counts[SKIN_ORIGIN_COUNT];
    int16_t matches[MAX_SKINS];
    int32_t revealed; // 1 + the worn skin, as of the last frame
} SkinGrid;

// Returns whether a tile was chosen, and then fills `chosen`.
bool skin_grid_run(SkinGrid *grid, const PageContext *context, Rect area, SkinChoice *chosen);
