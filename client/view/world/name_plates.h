// What floats over the living tees: their names, and bubbles for their emotes.
#pragma once

#include "client/view/world/render_assets.h"
#include "client/view/world/tee_views.h"

// `clear` names are larger, and stand on a dark plate.
void name_plates_draw(const RenderAssets *art, const Camera *camera,
                      const SeatContext *seat_context, const TeeViews *tee_views, bool clear);

// Lifts `box` clear of the `count` boxes in `placed`. Returns false if that would take it so far
// that it no longer reads as its tee's.
bool name_plates_avoid_overlap(Rect *box, const Rect *placed, int32_t count);
