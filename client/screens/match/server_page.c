// /server/NAME: a page that the server has laid out.
#include "client/screens/page_stack.h"

#include "shared/base/text.h"

#include <string.h>

#define LIST_ROW 30.0F
#define FIRST_CELL_SHARE 0.32F

enum { FOOTER_LINKS = 3 };

static bool is_link(const PageItem *item) {
    return item->kind == PAGE_BUTTON && strncmp(item->command, "/page ", strlen("/page ")) == 0;
}

// The answer to anything but a link comes in the chat or the match, which the menu would hide.
static void choose(const PageContext *context, const PageItem *item) {
    text_copy(page_add_action(context, APP_SAY)->text, CHAT_SIZE, item->command);
    if (!is_link(item)) {
        page_stack_close_all(context->stack);
    }
}

static void run_button(const PageContext *context, Rect area, const PageItem *item) {
    if (ui_button(context->ui, area, item->text, BUTTON_PLAIN)) {
        choose(context, item);
    }
}

static void run_cells(const PageContext *context, Rect *rest, const PageItem *item) {
    Ui *ui = context->ui;
    const bool heads = item->kind == PAGE_COLUMNS;
    Rect row = cut_top(rest, LIST_ROW);
    rest->y -= UI_GAP / 2;
    if (!heads && item->command[0] != '\0') {
        if (ui_tile(ui, row, item->cells[0], COLOUR_TILE).activated) {
            choose(context, item);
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
static int32_t run_footer(const PageContext *context, Rect row, const ServerPage *page) {
    if (ui_button(context->ui, column_of(row, FOOTER_LINKS, FOOTER_LINKS + 1), "Resume",
                  BUTTON_MAIN)) {
        page_stack_close_all(context->stack);
    }
    int32_t first = page->items.count;
    while (first > MAX(page->items.count - FOOTER_LINKS, 0) &&
           is_link(&page->items.items[first - 1])) {
        first--;
    }
    for (int32_t i = first; i < page->items.count; i++) {
        run_button(context, column_of(row, i - first, FOOTER_LINKS + 1), &page->items.items[i]);
    }
    return first;
}

static void run_server_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    const ServerPage *page = &context->match->model->page;
    const int32_t count = run_footer(context, cut_bottom(&body, UI_ROW), page);
    Rect rest = ui_scroll_begin(ui, context->scroll, body);
    GridLayout buttons = {&rest, 3, .height = UI_ROW};
    for (int32_t i = 0; i < count; i++) {
        const PageItem *item = &page->items.items[i];
        if (item->kind == PAGE_BUTTON) {
            run_button(context, grid_next_cell(&buttons), item);
            continue;
        }
        buttons.count = 0;
        if (item->kind == PAGE_HEADING) {
            ui_heading(ui, &rest, item->text);
        } else if (item->kind == PAGE_TEXT) {
            ui_paragraph(ui, &rest, item->text, TEXT_BODY);
        } else {
            run_cells(context, &rest, item);
        }
    }
    ui_scroll_end(ui, rest);
}

const Page SERVER_PAGE = {.path = "/server/", .size = {760, 460}, .run = run_server_page};
