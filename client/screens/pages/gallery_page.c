// /gallery: every skin, animation and effect.
#include "client/screens/page.h"

#include "client/screens/pages/art_gallery.h"

typedef struct {
    const EntityArt *art;
    Font *font;
    Rect area;
    Seconds time;
    float scroll;
} GalleryDrawing;

static void draw_gallery(Canvas *canvas, const void *argument) {
    (void)canvas;
    const GalleryDrawing *gallery = argument;
    art_gallery_draw(gallery->art, gallery->font, gallery->area, gallery->time, gallery->scroll);
}

static void run_gallery_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    const UiPainter *painter = &ui->painter;
    Rect rest = ui_scroll_begin(ui, context->scroll, body);
    const Rect area = painter_to_pixels(painter, (Rect){body.x, body.y, rest.width, body.height});
    const GalleryDrawing gallery = {context->art, painter->font, area, context->now,
                                    context->scroll->offset * painter->unit};
    painter_callback(painter, draw_gallery, &gallery, sizeof gallery);
    cut_top(&rest, art_gallery_height(context->art, area.width) / painter->unit);
    ui_scroll_end(ui, rest);
}

const Page GALLERY_PAGE = {
    .path = "/gallery", .title = "Gallery", .size = {1240, 690}, .run = run_gallery_page};
