// /match/vote: a restart, a mode or a map to put to the others.
#include "client/screens/menu/page.h"

#include "shared/sim/mode.h"

static void call(Menu *menu, const char *kind, const char *name) {
    menu_say(menu, "/vote %s %s", kind, name);
    menu_close(menu);
}

void vote_page(Menu *menu, Rect body) {
    Ui *ui = &menu->ui;
    Rect rest = ui_scroll_begin(ui, &menu->jottings.scrolls[0], body);
    GridLayout buttons = {&rest, 3, .height = UI_ROW};
    if (ui_button(ui, grid_next_cell(&buttons), "Restart the match", BUTTON_MAIN)) {
        call(menu, "restart", "");
    }
    for (int32_t i = 0; mode_at(i) != NULL; i++) {
        if (ui_button(ui, grid_next_cell(&buttons), mode_at(i)->title, BUTTON_PLAIN)) {
            call(menu, "mode", mode_at(i)->name);
        }
    }
    ui_heading(ui, &rest, "Another map");
    const ListedMap *map =
        map_grid(menu, &rest, session_model(menu->stay.session)->map->name, true);
    if (map != NULL) {
        call(menu, "map", map->name);
    }
    ui_scroll_end(ui, rest);
}
