#include "client/screens/pages/page_items.h"

#include "client/screens/page_stack.h"
#include "shared/base/text.h"

#include <stdio.h>

#define LIST_ROW 30.0F
#define FIRST_CELL_SHARE 0.32F
#define RESUME_WIDTH 174.0F

// Returns whether the row was chosen.
static bool run_cells(Ui *ui, Rect *rest, const PageItem *item) {
    const bool heads = item->kind == PAGE_COLUMNS;
    bool is_chosen = false;
    Rect row = cut_top(rest, LIST_ROW);
    rest->y -= UI_GAP / 2;
    if (!heads && item->has_command) {
        is_chosen = ui_tile(ui, row, item->cells[0], COLOUR_TILE).activated;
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
    return is_chosen;
}

const PageItem *page_items_run(const PageContext *context, Rect area, const PageItem *items,
                               int32_t count) {
    Ui *ui = context->ui;
    const PageItem *chosen = NULL;
    Rect rest = ui_scroll_begin(ui, context->scroll, area);
    GridLayout buttons = {&rest, 3, .height = UI_ROW};
    for (int32_t i = 0; i < count; i++) {
        const PageItem *item = &items[i];
        if (item->kind == PAGE_BUTTON) {
            chosen =
                ui_button(ui, grid_next_cell(&buttons), item->text, BUTTON_PLAIN) ? item : chosen;
            continue;
        }
        buttons.count = 0;
        if (item->kind == PAGE_HEADING) {
            ui_heading(ui, &rest, item->text);
        } else if (item->kind == PAGE_TEXT) {
            ui_paragraph(ui, &rest, item->text, TEXT_BODY);
        } else if (run_cells(ui, &rest, item)) {
            chosen = item;
        }
    }
    ui_scroll_end(ui, rest);
    return chosen;
}

void page_items_run_for_mod(const PageContext *context, Rect body, ModPageItems page) {
    Ui *ui = context->ui;
    Rect footer = cut_bottom(&body, UI_ROW);
    if (context->match != NULL &&
        ui_button(ui, cut_right(&footer, RESUME_WIDTH), "Resume", BUTTON_MAIN)) {
        page_stack_close_all(context->stack);
    }
    char owner[CHAT_SIZE];
    snprintf(owner, sizeof owner, "This page is from %s mod \"%s\"",
             page.slot == OWN_MOD ? "your" : "the server's", page.manifest->title);
    ui_label(ui, footer, owner, coloured(TEXT_NOTE, COLOUR_MINT));

    Font *font = ui->painter.font;
    ui->painter.font = mod_runner_font(context->mods);
    const PageItem *pressed = page_items_run(context, body, page.items, page.count);
    ui->painter.font = font;
    if (pressed != NULL) {
        ModButton *button = &page_add_action(context, APP_MOD_BUTTON)->mod_button;
        *button = (ModButton){page.slot, .number = pressed->button};
        text_copy(button->mod, sizeof button->mod, page.manifest->name);
    }
}
