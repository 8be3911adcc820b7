#include "gallery/pages.h"

#include "figures/gallery.h"
#include "graphics/shapes.h"

void page_sheet(Gallery *gallery) {
    const Rect area = gallery->camera.viewport;
    const float scroll = gallery->scroll * fmaxf(gallery->sheet_height - area.height, 0);
    shape_rect(gallery->canvas, area, colour_rgb(0x262A44));
    gallery->sheet_height =
        gallery_draw(gallery->figures, gallery->font, area, (Seconds)gallery->time, scroll);
}
