// /gallery: every skin, animation and effect.
#include "menu/page.h"

#include "figures/gallery.h"

void gallery_page(Menu *menu, Rect body) {
    Ui *ui = &menu->ui;
    Scroll *scroll = &menu->jottings.scrolls[0];
    Rect rest = ui_scroll_begin(ui, scroll, body);
    const Rect area = pen_to_pixels(&ui->pen, (Rect){body.x, body.y, rest.width, body.height});
    const float height = gallery_draw(menu->art.figures, menu->art.font, area, menu->now,
                                      scroll->offset * ui->pen.unit);
    cut_top(&rest, height / ui->pen.unit);
    ui_scroll_end(ui, rest);
}
