// Alerts on the screen: each shows as a toast, and stays listed on /settings/problems.
#include "client/screens/menu/page.h"

#include "shared/base/log.h"
#include "shared/base/text.h"

#include <string.h>

#define WARNING_HEIGHT 18.0F

enum { MOST_PROBLEMS = 256 };

static bool is_listed(const Menu *menu, const char *text) {
    for (int32_t i = 0; i < menu->problems.count; i++) {
        if (text_equal(menu->problems.items[i].text, text)) {
            return true;
        }
    }
    return false;
}

void problems_collect(Menu *menu) {
    Error alert;
    for (int32_t i = 0; i < LOG_MAX_ALERTS && log_take_alert(&alert); i++) {
        // A line that starts with a file's name must keep its spelling.
        const size_t first_word = strcspn(alert.text, " ");
        if (strcspn(alert.text, "./:") >= first_word) {
            alert.text[0] = (char)SDL_toupper(alert.text[0]);
        }
        toasts_add_alert(&menu->toasts, alert.text);
        if (menu->problems.count < MOST_PROBLEMS && !is_listed(menu, alert.text)) {
            *LIST_ADD(menu->problems) = alert;
        }
    }
}

void menu_keep_warning(Menu *menu, const char *text) {
    menu->warning = text;
}

void problems_draw_warning(const Menu *menu) {
    const UiPainter *painter = &menu->ui.painter;
    if (menu->warning != NULL) {
        const Rect strip = {0, painter->area.height - WARNING_HEIGHT, painter->area.width,
                            WARNING_HEIGHT};
        painter_panel(painter, strip, 0, COLOUR_ALERT);
        ui_label(&menu->ui, strip, menu->warning,
                 (TextStyle){13, COLOUR_OUTLINE, .align = ALIGN_CENTRE});
    }
}

void problems_page(Menu *menu, Rect body) {
    Ui *ui = &menu->ui;
    settings_tabs(menu, &body);
    Rect rest = ui_scroll_begin(ui, &menu->jottings.scrolls[0], body);
    ui_paragraph(ui, &rest,
                 menu->problems.count == 0 ? "Nothing has gone wrong since the game started."
                 : menu->problems.count < LOG_MAX_ALERTS
                     ? "What has gone wrong since the game started:"
                     : "What has gone wrong since the game started. The log may have more.",
                 TEXT_NOTE);
    for (int32_t i = 0; i < menu->problems.count; i++) {
        ui_paragraph(ui, &rest, menu->problems.items[i].text,
                     (TextStyle){.size = 16, .colour = COLOUR_ALERT});
    }
    ui_scroll_end(ui, rest);
}
