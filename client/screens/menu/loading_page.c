// /loading: the wait for a map to host, or for a demo.
#include "client/screens/menu/page.h"

void menu_set_loading(Menu *menu, bool loading) {
    menu->loading = loading;
}

void loading_page(Menu *menu, Rect body) {
    Ui *ui = &menu->ui;
    body = menu_sheet(menu, (Vec2){360, 170});
    const Rect button = cut_bottom(&body, 44);
    ui_label(ui, body, "Loading", (TextStyle){28, COLOUR_GOLD, .align = ALIGN_CENTRE});
    if (ui_button(ui, rect_around(rect_centre(button), 200, button.height), "Cancel",
                  BUTTON_PLAIN) ||
        ui_take_nav(ui, NAV_BACK)) {
        menu->wish.kind = APP_LEAVE;
    }
}
