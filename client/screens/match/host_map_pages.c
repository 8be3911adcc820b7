// /match/map and /match/host/rotation: the host panel's tabs for the server's maps.
#include "client/screens/match/host_panel.h"

#include "client/screens/map_grid.h"
#include "shared/base/text.h"

#include <stdio.h>

#define ROTATION_WIDTH 400.0F

typedef struct {
    uint64_t present_hash; // of the map being played, which tells it from others of its name
    Scroll entries_scroll;
} MapTab;

static bool has_title(const HostList *list, int32_t count, const char *title) {
    for (int32_t i = 0; i < count; i++) {
        if (text_equal(list->items[i].title, title)) {
            return true;
        }
    }
    return false;
}

// The player's own copy gives the picture, if it is sure to be the server's map.
static bool run_card(const PageContext *context, GridLayout *cards, const HostListItem *item,
                     bool marks_current) {
    const MatchInfo *match = context->match;
    const ListedMap *own = map_list_find(context->maps, item->id);
    ListedMap unknown;
    if (own == NULL || !text_equal(own->id, item->id) ||
        !(item->shipped || match->hosted_port != 0)) {
        unknown = (ListedMap){.condition = MAP_UNREAD};
        text_copy(unknown.name, sizeof unknown.name, item->title);
        text_copy(unknown.id, sizeof unknown.id, item->id);
        own = &unknown;
    }
    const MapTab *tab = context->state;
    const bool is_marked = marks_current && text_equal(item->title, match->model->map->name) &&
                           (own->origin[0] == '\0' || own->hash == tab->present_hash);
    return map_card(context, grid_next_cell(cards), own, is_marked);
}

// Those in the server's folders, and those that its rotation has from elsewhere. Returns the one
// that is chosen, or NULL.
static const HostListItem *run_server_maps(const PageContext *context, Rect *rest,
                                           bool marks_current) {
    const HostList *maps = &host_panel_model(context)->lists[HOST_LIST_MAPS];
    const HostList *rotation = &host_panel_model(context)->lists[HOST_LIST_ROTATION];
    GridLayout cards = map_grid_layout(rest);
    const HostListItem *chosen = NULL;
    for (int32_t i = 0; i < maps->count; i++) {
        chosen =
            run_card(context, &cards, &maps->items[i], marks_current) ? &maps->items[i] : chosen;
    }
    for (int32_t i = 0; i < rotation->count && maps->count > 0; i++) {
        const HostListItem *item = &rotation->items[i];
        if (!has_title(maps, maps->count, item->title) && !has_title(rotation, i, item->title) &&
            run_card(context, &cards, item, marks_current)) {
            chosen = item;
        }
    }
    return chosen;
}

static void run_map_tab(const PageContext *context, Rect body) {
    if (!host_panel_begin(context, &body)) {
        return;
    }
    MapTab *tab = context->state;
    if (context->open_for == 0) {
        tab->present_hash = map_hash(context->match->model->map);
    }
    ui_heading(context->ui, &body, "Choose a map to play now");
    Rect rest = ui_scroll_begin(context->ui, context->scroll, body);
    const HostListItem *map = run_server_maps(context, &rest, true);
    ui_scroll_end(context->ui, rest);
    if (map != NULL) {
        host_panel_send_text(context, HOST_ACTION_MAP, map->id);
    }
}

static void run_entry_button(const PageContext *context, Rect area, const char *verb, UiIcon icon,
                             HostAction action) {
    char id[UI_ID_SIZE];
    snprintf(id, sizeof id, "%s %d", verb, action.value);
    if (ui_icon_button(context->ui, area, id, icon, COLOUR_WHITE)) {
        *host_panel_send(context, action.kind) = action;
    }
}

// `place` counts from 1.
static void run_entry(const PageContext *context, Rect row, const HostList *rotation,
                      int32_t place) {
    const Ui *ui = context->ui;
    const HostListItem *item = &rotation->items[place - 1];
    const Rect buttons = cut_right(&row, 3 * UI_ROW + 2 * UI_GAP);
    painter_panel(&ui->painter, row, UI_RADIUS, COLOUR_WELL);
    row = inset(row, 12);
    if (item->active) {
        cut_right(&row, ui_label(ui, row, "playing",
                                 coloured(aligned(TEXT_NOTE, ALIGN_RIGHT), COLOUR_MINT)));
    }
    char text[CHAT_SIZE];
    snprintf(text, sizeof text, "%d. %s%s%s", place, item->title,
             item->detail[0] != '\0' ? ", " : "", item->detail);
    ui_label(ui, row, text, TEXT_BODY);
    HostAction move = {.kind = HOST_ACTION_ROTATION_MOVE, .value = place};
    if (place > 1) {
        move.second_value = place - 1;
        run_entry_button(context, column_of(buttons, 0, 3), "move up", UI_ICON_UP, move);
    }
    if (place < rotation->count) {
        move.second_value = place + 1;
        run_entry_button(context, column_of(buttons, 1, 3), "move down", UI_ICON_DOWN, move);
    }
    if (rotation->count > 1) {
        run_entry_button(context, column_of(buttons, 2, 3), "remove", UI_ICON_CROSS,
                         (HostAction){.kind = HOST_ACTION_ROTATION_REMOVE, .value = place});
    }
}

static void run_rotation_tab(const PageContext *context, Rect body) {
    if (!host_panel_begin(context, &body)) {
        return;
    }
    Ui *ui = context->ui;
    MapTab *tab = context->state;
    const HostList *rotation = &host_panel_model(context)->lists[HOST_LIST_ROTATION];
    Rect side = cut_left(&body, ROTATION_WIDTH);
    cut_left(&body, UI_GAP);
    ui_heading(ui, &side, "One after each match");
    Rect rest = ui_scroll_begin(ui, &tab->entries_scroll, side);
    for (int32_t place = 1; place <= rotation->count; place++) {
        run_entry(context, cut_top(&rest, UI_ROW), rotation, place);
    }
    ui_scroll_end(ui, rest);

    ui_heading(ui, &body, "Choose a map to add");
    rest = ui_scroll_begin(ui, context->scroll, body);
    const HostListItem *map = run_server_maps(context, &rest, false);
    ui_scroll_end(ui, rest);
    if (map != NULL) {
        host_panel_send_text(context, HOST_ACTION_ROTATION_ADD, map->id);
    }
}

const Page HOST_MAP_PAGE = {.path = "/match/map",
                            .title = HOST_PANEL_TITLE,
                            .size = HOST_PANEL_SIZE,
                            .run = run_map_tab,
                            .load = map_grid_load,
                            .state_size = sizeof(MapTab)};

const Page HOST_ROTATION_PAGE = {.path = "/match/host/rotation",
                                 .title = HOST_PANEL_TITLE,
                                 .size = HOST_PANEL_SIZE,
                                 .run = run_rotation_tab,
                                 .load = map_grid_load,
                                 .state_size = sizeof(MapTab)};
