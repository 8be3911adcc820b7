// /settings/hud: the crosshair, and the way to the HUD editor.
#include "client/screens/pages/settings_tabs.h"

#include "client/ui/colour_swatches.h"
#include "client/view/hud/hud_sprites.h"

#define PREVIEW_HEIGHT 98.0F

// Each weapon's crosshair at its real size.
static void paint_preview(const PageContext *context, Rect area, Colour background) {
    const UiPainter *painter = &context->ui->painter;
    painter_panel(painter, area, UI_RADIUS, background);
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_COUNT; weapon++) {
        const Rect cell =
            column_of(area, (int32_t)(weapon - WEAPON_HAMMER), WEAPON_COUNT - WEAPON_HAMMER);
        hud_crosshair(painter, context->art, weapon, rect_centre(cell), context->prefs->crosshair);
    }
}

static void run_hud_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    CrosshairPrefs *crosshair = &context->prefs->crosshair;
    settings_tabs(context, &body);
    Rect rest = ui_scroll_begin(ui, context->scroll, body);
    Rect row = cut_top(&rest, UI_ROW);
    page_link(context, cut_left(&row, 220), "Edit the HUD", "/hud");
    ui_label(ui, inset(row, 6), "Move, resize or hide health, weapons, chat and the rest",
             TEXT_NOTE);
    ui_heading(ui, &rest, "Crosshair");
    paint_preview(context, cut_top(&rest, PREVIEW_HEIGHT), colour_rgb(0x8CCBF5));
    paint_preview(context, cut_top(&rest, PREVIEW_HEIGHT), colour_rgb(0x4A3B47));
    ui_slider(ui, cut_top(&rest, UI_ROW), "Size", &crosshair->size, LEAST_CROSSHAIR_SIZE,
              MOST_CROSSHAIR_SIZE);
    colour_swatches(ui, cut_top(&rest, COLOUR_SWATCHES_HEIGHT), "colour", &crosshair->colour);
    ui_paragraph(ui, &rest,
                 crosshair->colour == 0
                     ? "Each weapon has its own colour."
                     : "The first swatch gives each weapon its own colour again.",
                 TEXT_NOTE);
    ui_scroll_end(ui, rest);
}

const Page HUD_PAGE = {SETTINGS_TAB("hud"), .run = run_hud_page};
