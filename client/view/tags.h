// What floats over the living tees: their names, and bubbles for their emotes.
#pragma once

#include "view/art.h"
#include "view/cast.h"

// `clear` names are larger, and stand on a dark plate.
void tags_draw(const Art *art, const Camera *camera, const Outlook *outlook, const Cast *cast,
               bool clear);

// Lifts `box` clear of the `count` boxes in `placed`. Returns false if that would take it so far
// that it no longer reads as its tee's.
bool tags_find_room(Rect *box, const Rect *placed, int32_t count);
