// A page that shows every skin, animation, emote and effect in motion, each with its name.
#pragma once

#include "client/platform/graphics/font.h"
#include "client/view/entities/entity_art.h"

// The whole page's height at that width, in pixels.
float art_gallery_height(const EntityArt *art, float width);

// Draws the page, clipped to `area` and moved up by `scroll`, both in pixels. `time` is any clock
// that runs steadily; nothing is kept between calls.
void art_gallery_draw(const EntityArt *art, Font *font, Rect area, Seconds time, float scroll);
