#include "menu/page.h"

#include "base/text.h"

#include <stdio.h>

#define LEAST_CARD_WIDTH 172.0F
#define CAPTION_HEIGHT 28.0F
#define RIM 4.0F

static void draw_card(const Ui *ui, Rect card, const ShelvedMap *map, bool marked) {
    const Pen *pen = &ui->pen;
    const Rect picture = {card.x + RIM, card.y + RIM, card.width - 2 * RIM,
                          card.height - RIM - CAPTION_HEIGHT};
    if (map->picture != NULL) {
        canvas_rect(pen->art->canvas, (Paint){.texture = map->picture}, pen_to_pixels(pen, picture),
                    (Rect){0, 0, 1, 1}, COLOUR_WHITE);
    } else {
        pen_panel(pen, picture, UI_RADIUS - RIM, COLOUR_WELL);
        ui_label(ui, picture, map->condition == MAP_BROKEN ? "Cannot be read" : "",
                 coloured(aligned(TEXT_NOTE, ALIGN_CENTRE), COLOUR_ALARM));
    }
    if (map->origin[0] != '\0') {
        const TextStyle style = {13, COLOUR_WHITE, .align = ALIGN_CENTRE};
        const Rect tag = {picture.x + 5, picture.y + 5, pen_measure(pen, map->origin, style) + 16,
                          20};
        pen_panel(pen, tag, 8, COLOUR_SHEET);
        ui_label(ui, tag, map->origin, style);
    }
    Rect caption = inset((Rect){card.x, rect_bottom(picture), card.width, CAPTION_HEIGHT}, 10);
    if (shelved_map_fits(map, mode_named("ctf"))) {
        pen_icon(pen, ICON_FLAG, rect_centre(cut_right(&caption, 18)), 18, team_colour(TEAM_RED));
    } else if (shelved_map_fits(map, mode_named("race"))) {
        ui_label(ui, cut_right(&caption, 36), "race",
                 coloured(aligned(TEXT_NOTE, ALIGN_RIGHT), marked ? COLOUR_INK : COLOUR_MINT));
    }
    ui_label(ui, caption, map->name,
             (TextStyle){.size = 15, .colour = marked ? COLOUR_INK : COLOUR_WHITE});
}

const ShelvedMap *map_grid(Menu *menu, Rect *rest, const char *marked, bool shipped_only) {
    const Shelf *shelf = menu_shelf(menu);
    if (!shipped_only && shelf_at(shelf, SHELF_MOST_PICTURES) != NULL) {
        char note[128];
        snprintf(note, sizeof note, "Only the first %d maps have pictures.", SHELF_MOST_PICTURES);
        if (shelf_left_out(shelf) > 0) {
            text_append(note, sizeof note, " The list ends at %d, so %d are left out.",
                        SHELF_MOST_MAPS, shelf_left_out(shelf));
        }
        ui_paragraph(&menu->ui, rest, note, coloured(TEXT_NOTE, COLOUR_GOLD));
    }
    const int32_t columns = MAX(floor_to_int(rest->width / LEAST_CARD_WIDTH), 1);
    const float width = column_of(*rest, 0, columns).width - 2 * RIM;
    Cells cards = {rest, columns, .height = roundf(width * 9 / 16) + RIM + CAPTION_HEIGHT};
    const ShelvedMap *chosen = NULL;
    for (int32_t i = 0; shelf_at(shelf, i) != NULL; i++) {
        const ShelvedMap *map = shelf_at(shelf, i);
        if (shipped_only && !map->shipped) {
            continue;
        }
        const Rect card = cells_next(&cards);
        const bool is_marked = text_equal(map->id, marked);
        if (ui_tile(&menu->ui, card, is_marked ? COLOUR_GOLD : COLOUR_TILE).chosen) {
            chosen = map;
        }
        if (ui_can_see(&menu->ui, card)) {
            draw_card(&menu->ui, card, map, is_marked);
        }
    }
    return chosen;
}
