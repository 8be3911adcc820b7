// /match/vote: a restart, a mode or a map to put to the others.
#include "client/screens/page_stack.h"

#include "client/screens/map_grid.h"
#include "shared/sim/mode.h"

static void call_vote(const PageContext *context, VoteKind kind, const char *name) {
    page_add_action(context, APP_GAME_COMMAND)->command = game_command_vote(kind, name);
    page_stack_close_all(context->stack);
}

static void run_vote_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    Rect rest = ui_scroll_begin(ui, context->scroll, body);
    GridLayout buttons = {&rest, 3, .height = UI_ROW};
    if (ui_button(ui, grid_next_cell(&buttons), "Restart the match", BUTTON_MAIN)) {
        call_vote(context, VOTE_KIND_RESTART, "");
    }
    for (int32_t i = 0; mode_at(i) != NULL; i++) {
        if (ui_button(ui, grid_next_cell(&buttons), mode_at(i)->title, BUTTON_PLAIN)) {
            call_vote(context, VOTE_KIND_MODE, mode_at(i)->name);
        }
    }
    ui_heading(ui, &rest, "Another map");
    const ListedMap *map = map_grid(context, &rest, context->match->model->map->name, true);
    if (map != NULL) {
        call_vote(context, VOTE_KIND_MAP, map->name);
    }
    ui_scroll_end(ui, rest);
}

const Page VOTE_PAGE = {.path = "/match/vote",
                        .title = "Call a vote",
                        .size = {860, 600},
                        .run = run_vote_page,
                        .load = map_grid_load};
