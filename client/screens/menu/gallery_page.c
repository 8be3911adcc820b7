// /gallery: every skin, animation and effect.
#include "client/screens/menu/page.h"

#include "client/screens/pages/art_gallery.h"

void gallery_page(Menu *menu, Rect body) {
    Ui *ui = &menu->ui;
    Scroll *scroll = &menu->jottings.scrolls[0];
    Rect rest = ui_scroll_begin(ui, scroll, body);
    const Rect area =
        painter_to_pixels(&ui->painter, (Rect){body.x, body.y, rest.width, body.height});
    const float height = art_gallery_draw(menu->art.entity_art, menu->art.font, area, menu->now,
                                          scroll->offset * ui->painter.unit);
    cut_top(&rest, height / ui->painter.unit);
    ui_scroll_end(ui, rest);
}
