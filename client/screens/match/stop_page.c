#include "client/screens/match/stop_page.h"

#include "client/screens/match/player_row.h"

#include <stdio.h>

int32_t stop_page_people_affected(const MatchInfo *match) {
    int32_t count = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS && match->hosted_port != 0; id++) {
        count += match->model->known[id] && player_is_other_person(match->model, id);
    }
    return count;
}

void stop_page_leave(const PageContext *context, AppActionKind kind) {
    if (stop_page_people_affected(context->match) > 0) {
        page_stack_open(context->stack, kind == APP_QUIT ? QUIT_PAGE.path : STOP_PAGE.path);
    } else {
        page_add_action(context, kind);
    }
}

// The safe answer comes first, and so has the focus.
static void run_question(const PageContext *context, const char *question, const char *answer,
                         AppActionKind kind) {
    Ui *ui = context->ui;
    Rect body = page_sheet(context, (Vec2){480, 180});
    ui_label(ui, cut_top(&body, 32), question, (TextStyle){.size = 25, .colour = COLOUR_WHITE});
    const int32_t count = stop_page_people_affected(context->match);
    char text[96];
    snprintf(text, sizeof text, "The game ends for %d other player%s.", count,
             count == 1 ? "" : "s");
    ui_paragraph(ui, &body, count > 0 ? text : "Nobody else is in the game.", TEXT_BODY);
    const Rect row = cut_bottom(&body, UI_ROW);
    if (ui_button(ui, column_of(row, 0, 2), "Keep hosting", BUTTON_MAIN)) {
        page_stack_back(context->stack);
    }
    if (ui_button(ui, column_of(row, 1, 2), answer, BUTTON_DANGER)) {
        page_add_action(context, kind);
    }
}

static void run_stop_page(const PageContext *context, Rect body) {
    (void)body;
    run_question(context, "Stop hosting?", "Stop the game", APP_LEAVE);
}

static void run_quit_page(const PageContext *context, Rect body) {
    (void)body;
    run_question(context, "Quit, and stop hosting?", "Stop and quit", APP_QUIT);
}

const Page STOP_PAGE = {.path = "/match/stop", .run = run_stop_page};
const Page QUIT_PAGE = {.path = "/match/quit", .run = run_quit_page};
