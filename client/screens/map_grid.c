#include "client/screens/map_grid.h"

#include "client/view/hud/hud_sprites.h"
#include "shared/base/text.h"

#include <stdio.h>

#define LEAST_CARD_WIDTH 172.0F
#define CAPTION_HEIGHT 28.0F
#define RIM 4.0F

static void paint_players(const Ui *ui, Rect picture, const ListedMap *map) {
    char text[32] = "Any number";
    if (map->players > 0) {
        snprintf(text, sizeof text, "%s%d %s", map->players_estimated ? "About " : "", map->players,
                 map->players == 1 ? "player" : "players");
    }
    const TextStyle style = {13, COLOUR_WHITE, .align = ALIGN_CENTRE};
    const float width = painter_measure(&ui->painter, text, style) + 16;
    const Rect tag = {rect_right(picture) - width - 5, rect_bottom(picture) - 25, width, 20};
    painter_panel(&ui->painter, tag, 8, COLOUR_SHEET);
    ui_label(ui, tag, text, style);
}

void map_picture_paint(const Ui *ui, Rect picture, const ListedMap *map) {
    const UiPainter *painter = &ui->painter;
    if (map->picture != NULL) {
        painter_sprite(painter, map->picture, picture, (Rect){0, 0, 1, 1});
    } else {
        painter_panel(painter, picture, UI_RADIUS - RIM, COLOUR_WELL);
        ui_label(ui, picture, map->condition == MAP_BROKEN ? "Cannot be read" : "",
                 coloured(aligned(TEXT_NOTE, ALIGN_CENTRE), COLOUR_ALARM));
    }
    if (map->origin[0] != '\0') {
        const TextStyle style = {13, COLOUR_WHITE, .align = ALIGN_CENTRE};
        const Rect tag = {picture.x + 5, picture.y + 5,
                          painter_measure(painter, map->origin, style) + 16, 20};
        painter_panel(painter, tag, 8, COLOUR_SHEET);
        ui_label(ui, tag, map->origin, style);
    }
}

static void paint_card(const PageContext *context, Rect card, const ListedMap *map, bool marked) {
    const Ui *ui = context->ui;
    const UiPainter *painter = &ui->painter;
    const Rect picture = {card.x + RIM, card.y + RIM, card.width - 2 * RIM,
                          card.height - RIM - CAPTION_HEIGHT};
    map_picture_paint(ui, picture, map);
    if (map->condition == MAP_PLAYABLE) {
        paint_players(ui, picture, map);
    }
    Rect caption = inset((Rect){card.x, rect_bottom(picture), card.width, CAPTION_HEIGHT}, 10);
    if (listed_map_fits(map, mode_named("ctf"))) {
        hud_icon(painter, context->art, ICON_FLAG, rect_centre(cut_right(&caption, 18)), 18,
                 team_colour(context->art, TEAM_RED));
    } else if (map->condition == MAP_PLAYABLE && map->modes.by_default->race) {
        const bool has_course = map->modes.has_course;
        ui_label(ui, cut_right(&caption, has_course ? 36 : 64), has_course ? "race" : "free play",
                 coloured(aligned(TEXT_NOTE, ALIGN_RIGHT), marked ? COLOUR_OUTLINE : COLOUR_MINT));
    }
    ui_label(ui, caption, listed_map_title(map),
             (TextStyle){.size = 15, .colour = marked ? COLOUR_OUTLINE : COLOUR_WHITE});
}

GridLayout map_grid_layout(Rect *rest) {
    const int32_t columns = MAX(floor_to_int(rest->width / LEAST_CARD_WIDTH), 1);
    const float width = column_of(*rest, 0, columns).width - 2 * RIM;
    return (GridLayout){rest, columns, .height = roundf(width * 9 / 16) + RIM + CAPTION_HEIGHT};
}

static bool run_card(const PageContext *context, Rect card, const ListedMap *map, bool is_marked) {
    const WidgetState widget =
        ui_tile(context->ui, card, map->id, is_marked ? COLOUR_GOLD : COLOUR_TILE);
    if (ui_is_visible(context->ui, card)) {
        paint_card(context, card, map, is_marked);
    }
    return widget.activated;
}

bool map_card(const PageContext *context, Rect card, const ListedMap *map, bool is_marked) {
    if (is_marked && context->open_for == 0) {
        ui_scroll_to(context->ui, card);
    }
    return run_card(context, card, map, is_marked);
}

void map_grid_load(const PageLoad *load) {
    listings_maps(load->lists);
}

void map_grid_note_limits(const PageContext *context, Rect *rest) {
    const MapList *maps = context->maps;
    if (map_list_at(maps, MAP_LIST_MOST_PICTURES) != NULL) {
        char note[128];
        snprintf(note, sizeof note, "Only the first %d maps have pictures.",
                 MAP_LIST_MOST_PICTURES);
        if (map_list_left_out(maps) > 0) {
            text_append(note, sizeof note, " The list ends at %d, so %d are left out.",
                        MAP_LIST_MOST_MAPS, map_list_left_out(maps));
        }
        ui_paragraph(context->ui, rest, note, coloured(TEXT_NOTE, COLOUR_GOLD));
    }
}

const ListedMap *map_grid_cards(const PageContext *context, GridLayout *cards, const char *marked,
                                bool shipped_only) {
    const MapList *maps = context->maps;
    const ListedMap *chosen = NULL;
    for (int32_t i = 0; map_list_at(maps, i) != NULL; i++) {
        const ListedMap *map = map_list_at(maps, i);
        if (shipped_only && !map->shipped) {
            continue;
        }
        const Rect card = grid_next_cell(cards);
        const bool is_marked = text_equal(map->id, marked);
        if (shipped_only ? run_card(context, card, map, is_marked)
                         : map_card(context, card, map, is_marked)) {
            chosen = map;
        }
    }
    return chosen;
}
