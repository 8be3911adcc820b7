// The list of maps as a grid of pictures to choose from.
#pragma once

#include "client/screens/page.h"

// The `load` of a page that has one.
void map_grid_load(const PageLoad *load);

// Cuts a note from `rest`, if there are more maps than the list shows in full.
void map_grid_note_limits(const PageContext *context, Rect *rest);

GridLayout map_grid_layout(Rect *rest);

// `marked` is a map's id. Returns the one that is chosen, or NULL. The whole list opens scrolled to
// the marked map, and the short one of shipped maps does not.
const ListedMap *map_grid_cards(const PageContext *context, GridLayout *cards, const char *marked,
                                bool shipped_only);

// For a grid of other maps. Returns whether it is chosen.
bool map_card(const PageContext *context, Rect card, const ListedMap *map, bool is_marked);

// With a tag that tells it from other maps of its name.
void map_picture_paint(const Ui *ui, Rect picture, const ListedMap *map);
