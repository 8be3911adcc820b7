// /server/NAME: a page that the server, or the server part of its mod, has laid out.
#include "client/screens/page_stack.h"

#include "client/screens/pages/page_items.h"

enum { FOOTER_LINKS = 3 };

static bool is_link(const PageItem *item) {
    return item->kind == PAGE_BUTTON && item->command.kind == GAME_COMMAND_PAGE;
}

// The answer to anything but a link comes in the chat or the match, which the menu would hide.
static void choose(const PageContext *context, const PageItem *item) {
    page_add_action(context, APP_GAME_COMMAND)->command = item->command;
    if (!is_link(item)) {
        page_stack_close_all(context->stack);
    }
}

static void run_button(const PageContext *context, Rect area, const PageItem *item) {
    if (ui_button(context->ui, area, item->text, BUTTON_PLAIN)) {
        choose(context, item);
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
    const Model *model = context->match->model;
    const ServerPage *page = &model->page;
    if (page->is_from_mod && page->mod_slot < model->mod_count) {
        page_items_run_for_mod(context, body,
                               (ModPageItems){&model->mods[page->mod_slot].active.mod->manifest,
                                              page->mod_slot, page->items.items,
                                              page->items.count});
        return;
    }
    const int32_t count = run_footer(context, cut_bottom(&body, UI_ROW), page);
    const PageItem *chosen = page_items_run(context, body, page->items.items, count);
    if (chosen != NULL) {
        choose(context, chosen);
    }
}

static const char *title_of_server_page(const PageContext *context) {
    return context->match->model->page.title;
}

const Page SERVER_PAGE = {.path = "/server/",
                          .title_of = title_of_server_page,
                          .size = {760, 460},
                          .run = run_server_page};
