// A page that shows every skin, animation, emote and effect in motion, each with its name.
#pragma once

#include "figures/figures.h"
#include "graphics/font.h"

// Draws the page, clipped to `area` and moved up by `scroll`, both in pixels. `time` is any clock
// that runs steadily; nothing is kept between calls. Returns the whole page's height.
float gallery_draw(Figures *figures, Font *font, Rect area, Seconds time, float scroll);
