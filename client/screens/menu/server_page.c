// /server/NAME: a page that the server has laid out.
#include "client/screens/menu/page.h"

#include <string.h>

#define LIST_ROW 30.0F
#define FIRST_CELL_SHARE 0.32F

enum { FOOTER_LINKS = 3 };

static bool is_link(const PageItem *item) {
    return item->kind == PAGE_BUTTON && strncmp(item->command, "/page ", strlen("/page ")) == 0;
}

// The answer to anything but a link comes in the chat or the match, which the menu would hide.
static void choose(Menu *menu, const PageItem *item) {
    menu_say(menu, "%s", item->command);
    if (!is_link(item)) {
        menu_close(menu);
    }
}

static void run_button(Menu *menu, Rect area, const PageItem *item) {
    if (ui_button(&menu->ui, area, item->text, BUTTON_PLAIN)) {
        choose(menu, item);
    }
}

static void run_cells(Menu *menu, Rect *rest, const PageItem *item) {
    Ui *ui = &menu->ui;
    const bool heads = item->kind == PAGE_COLUMNS;
    Rect row = cut_top(rest, LIST_ROW);
    rest->y -= UI_GAP / 2;
    if (!heads && item->command[0] != '\0') {
        if (ui_tile(ui, row, COLOUR_TILE).activated) {
            choose(menu, item);
        }
    } else if (!heads) {
        painter_panel(&ui->painter, row, UI_RADIUS, COLOUR_WELL);
    }
    row = inset(row, 12);
    const TextStyle style = {.size = 15, .colour = heads ? COLOUR_GOLD : COLOUR_WHITE};
    const Rect first = item->cell_count > 1 ? cut_left(&row, row.width * FIRST_CELL_SHARE) : row;
    for (int32_t i = 0; i < item->cell_count; i++) {
        ui_label(ui, i == 0 ? first : column_of(row, i - 1, item->cell_count - 1), item->cells[i],
                 aligned(style, i == 0 ? ALIGN_LEFT : ALIGN_RIGHT));
    }
}

// The links that end the page stay in view. Returns how many items come before them.
static int32_t run_footer(Menu *menu, Rect row, const ServerPage *page) {
    if (ui_button(&menu->ui, column_of(row, FOOTER_LINKS, FOOTER_LINKS + 1), "Resume",
                  BUTTON_MAIN)) {
        menu_close(menu);
    }
    int32_t first = page->items.count;
    while (first > MAX(page->items.count - FOOTER_LINKS, 0) &&
           is_link(&page->items.items[first - 1])) {
        first--;
    }
    for (int32_t i = first; i < page->items.count; i++) {
        run_button(menu, column_of(row, i - first, FOOTER_LINKS + 1), &page->items.items[i]);
    }
    return first;
}

void server_page(Menu *menu, Rect body) {
    Ui *ui = &menu->ui;
    const ServerPage *page = &session_model(menu->stay.session)->page;
    const int32_t count = run_footer(menu, cut_bottom(&body, UI_ROW), page);
    Rect rest = ui_scroll_begin(ui, &menu->jottings.scrolls[0], body);
    GridLayout buttons = {&rest, 3, .height = UI_ROW};
    for (int32_t i = 0; i < count; i++) {
        const PageItem *item = &page->items.items[i];
        if (item->kind == PAGE_BUTTON) {
            run_button(menu, grid_next_cell(&buttons), item);
            continue;
        }
        buttons.count = 0;
        if (item->kind == PAGE_HEADING) {
            ui_heading(ui, &rest, item->text);
        } else if (item->kind == PAGE_TEXT) {
            ui_paragraph(ui, &rest, item->text, TEXT_BODY);
        } else {
            run_cells(menu, &rest, item);
        }
    }
    ui_scroll_end(ui, rest);
}
