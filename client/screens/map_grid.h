// The list of maps as a grid of pictures to choose from.
#pragma once

#include "client/screens/page.h"

// The `load` of a page that has one.
void map_grid_load(const PageLoad *load);

// Cuts it from `rest`. `marked` is a map's id. Returns the one that is chosen, or NULL. The whole
// list opens scrolled to the marked map, and the short one of shipped maps does not.
const ListedMap *map_grid(const PageContext *context, Rect *rest, const char *marked,
                          bool shipped_only);

// For a grid of other maps. A card returns whether it is chosen.
GridLayout map_grid_layout(Rect *rest);
bool map_card(const PageContext *context, Rect card, const ListedMap *map, bool is_marked);
