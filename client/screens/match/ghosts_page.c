// /match/ghosts: which runs a race shows beside the player.
#include "client/screens/page_stack.h"

#include <stdio.h>

static void run_switches(Ui *ui, Rect *rest, GhostPrefs *prefs) {
    static const char *const AUTHORS[] = {
        [AUTHOR_NEVER] = "Never", [AUTHOR_AT_FIRST] = "Until I finish", [AUTHOR_ALWAYS] = "Always"};
    static const int32_t AUTHOR_CHOICES[] = {AUTHOR_NEVER, AUTHOR_AT_FIRST, AUTHOR_ALWAYS};
    static const int32_t COUNTS[] = {0, 1, 3, 5, 10, 25, 50, MOST_GHOSTS};
    ui_switch(ui, cut_top(rest, UI_ROW), "My personal best", &prefs->best);
    ui_switch(ui, cut_top(rest, UI_ROW), "The server's record", &prefs->record);
    ui_number(ui, cut_top(rest, UI_ROW), "The map author's run", AUTHORS[prefs->author],
              &prefs->author, AUTHOR_CHOICES, COUNT_OF(AUTHOR_CHOICES));
    ui_switch(ui, cut_top(rest, UI_ROW), "Those that I chose under Runs", &prefs->chosen);
    char count[16];
    snprintf(count, sizeof count, "%d", prefs->recent);
    ui_number(ui, cut_top(rest, UI_ROW), "My last attempts", prefs->recent > 0 ? count : "None",
              &prefs->recent, COUNTS, COUNT_OF(COUNTS));
}

// The first step from none leads to the medal that is to be won next.
static void run_medal_ghost(const PageContext *context, Rect row) {
    const RacerMedals *medals = &context->match->medals;
    char text[48] = "";
    text_append(text, sizeof text, "%s", medal_title(medals->ghost));
    if (medals->ghost != MEDAL_NONE) {
        text_append(text, sizeof text, " %s",
                    lap_time_text(medals->course.times_ns[medals->ghost]).text);
    }
    const int32_t step = ui_stepper(context->ui, row, "A medal's ghost", text);
    if (step != 0) {
        page_add_action(context, APP_CHOOSE_MEDAL_GHOST)->medal =
            medals->ghost == MEDAL_NONE && step > 0
                ? medal_after(medals->held)
                : (Medal)(((int32_t)medals->ghost + step + MEDAL_COUNT) % MEDAL_COUNT);
    }
}

static void run_ghosts_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    const Rect buttons = cut_bottom(&body, UI_ROW);
    if (medals_exist(&context->match->medals.course)) {
        run_medal_ghost(context, cut_top(&body, UI_ROW));
    }
    run_switches(ui, &body, &context->prefs->ghosts);
    const int32_t invited = context->match->invited_ghosts;
    if (ui_button(ui, column_of(buttons, 0, invited > 0 ? 2 : 1), "Call one from the leaderboard",
                  BUTTON_PLAIN)) {
        page_add_action(context, APP_GAME_COMMAND)->command =
            game_command_with(GAME_COMMAND_PAGE, "leaderboard");
    }
    char label[48];
    snprintf(label, sizeof label, "Send away the %d called", invited);
    if (invited > 0 && ui_button(ui, column_of(buttons, 1, 2), label, BUTTON_PLAIN)) {
        page_add_action(context, APP_DISMISS_GHOSTS);
    }
}

const Page GHOSTS_PAGE = {
    .path = "/match/ghosts", .title = "Ghosts", .size = {600, 448}, .run = run_ghosts_page};
