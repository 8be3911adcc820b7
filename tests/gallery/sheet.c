#include "tests/gallery/pages.h"

#include "client/platform/graphics/shapes.h"
#include "client/screens/pages/art_gallery.h"

void page_sheet(Gallery *gallery) {
    const Rect area = gallery->camera.viewport;
    const float height = art_gallery_height(gallery->entity_art, area.width);
    const float scroll = gallery->scroll * fmaxf(height - area.height, 0);
    shape_rect(gallery->canvas, area, colour_rgb(0x262A44));

    art_gallery_draw(gallery->entity_art, gallery->font, area, (Seconds)gallery->time, scroll);
}
