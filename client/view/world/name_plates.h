// The names and emote bubbles above living tees.
#pragma once

#include "client/view/world/render_assets.h"
#include "client/view/world/tee_views.h"

// With `clear`, names are larger and their plates opaque.
void name_plates_draw(const RenderAssets *art, const Camera *camera,
                      const SeatContext *seat_context, const TeeViews *tee_views, bool clear);

// Moves `box` up until it overlaps none of the `count` boxes in `placed`. Returns false if it would
// end up too far from its tee.
bool name_plates_avoid_overlap(Rect *box, const Rect *placed, int32_t count);
