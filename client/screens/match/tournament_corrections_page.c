// /match/tournament/manage: where an admin corrects results, withdraws entrants and stops it.
#include "client/screens/match/bracket_card.h"
#include "client/screens/match/host_panel.h"
#include "client/screens/match/tournament_paths.h"
#include "client/view/hud/tournament_text.h"
#include "shared/base/text.h"

typedef struct {
    bool shows_entrants;
    bool asks_to_stop;
} CorrectionsPage;

static void send(const PageContext *context, HostActionKind kind, int32_t match, int32_t entrant) {
    HostAction *action = host_panel_send(context, kind);
    action->value = match + 1;
    action->second_value = entrant + 1;
}

// Its id has the match's number, since every row has the same labels.
static bool run_match_button(Ui *ui, Rect area, const char *label, int32_t match) {
    const bool is_pressed = ui_button(ui, area, label, BUTTON_PLAIN);
    char id[UI_ID_SIZE] = "";
    text_append(id, sizeof id, "%s %d", label, match + 1);
    ui_set_id(ui, id);
    return is_pressed;
}

static void run_match(const PageContext *context, Rect row, int32_t index) {
    Ui *ui = context->ui;
    const TournamentView *view = &context->match->model->tournament;
    const BracketMatch *match = &view->bracket.matches[index];
    const bool has_result = match->outcome != OUTCOME_OPEN || match->game_count > 0;
    const Rect replay = cut_right(&row, 90);
    const Rect undo = cut_right(&row, 80);
    ui_label(ui, cut_left(&row, 110), tournament_round_text(&view->bracket, index).text, TEXT_NOTE);
    const Rect score = cut_right(&row, 70);
    for (int32_t side = 0; side < 2; side++) {
        const bool has_won = match_winner(match) == match->sides[side];
        if (ui_toggle_button(ui, column_of(row, side, 2),
                             tournament_entrant_name(view, match->sides[side]).text, has_won) &&
            !has_won) {
            send(context, HOST_ACTION_TOURNAMENT_WINNER, index, match->sides[side]);
        }
        char id[UI_ID_SIZE] = "";
        text_append(id, sizeof id, "%s side %d", side == 0 ? "First" : "Second", index + 1);
        ui_set_id(ui, id);
    }
    char text[32] = "";
    if (view->bracket.best_of > 1 && match->game_count > 0) {
        text_append(text, sizeof text, "%d:%d", match_games_won(match, 0),
                    match_games_won(match, 1));
    } else if (match->game_count > 0) {
        text_append(text, sizeof text, "%d:%d", match->games[0].scores[0],
                    match->games[0].scores[1]);
    } else if (tournament_live_match(view, index) != NULL) {
        text_append(text, sizeof text, "now");
    }
    ui_label(ui, score, text, aligned(TEXT_BODY, ALIGN_CENTRE));
    if (has_result && run_match_button(ui, undo, "Undo", index)) {
        send(context, HOST_ACTION_TOURNAMENT_UNDO, index, 0);
    }
    if ((has_result || tournament_live_match(view, index) != NULL) &&
        run_match_button(ui, replay, "Replay", index)) {
        send(context, HOST_ACTION_TOURNAMENT_REPLAY, index, 0);
    }
}

static void run_entrant(const PageContext *context, Rect row, int32_t entrant) {
    Ui *ui = context->ui;
    const bool has_withdrawn = context->match->model->tournament.bracket.withdrawn[entrant];
    if (ui_button(ui, cut_right(&row, 120), has_withdrawn ? "Reinstate" : "Withdraw",
                  BUTTON_PLAIN)) {
        send(context,
             has_withdrawn ? HOST_ACTION_TOURNAMENT_REINSTATE : HOST_ACTION_TOURNAMENT_WITHDRAW, 0,
             entrant);
    }
    if (ui_is_visible(ui, row)) {
        painter_panel(&ui->painter, row, UI_RADIUS, COLOUR_WELL);
        bracket_paint_entrant(context, inset(row, 10), entrant,
                              has_withdrawn ? COLOUR_MUTED : COLOUR_WHITE);
    }
}

static void run_list(const PageContext *context, Rect area) {
    const CorrectionsPage *page = context->state;
    const Bracket *bracket = &context->match->model->tournament.bracket;
    Rect rest = ui_scroll_begin(context->ui, context->scroll, area);
    GridLayout grid = {&rest, 2, .height = UI_ROW};
    for (int32_t i = 0; page->shows_entrants && i < bracket->entrant_count; i++) {
        run_entrant(context, grid_next_cell(&grid), i);
    }
    for (int32_t i = 0; !page->shows_entrants && i < bracket->match_count; i++) {
        if (match_has_both_sides(&bracket->matches[i])) {
            run_match(context, cut_top(&rest, 36), i);
        }
    }
    ui_scroll_end(context->ui, rest);
}

static void run_stop(const PageContext *context, Rect row) {
    CorrectionsPage *page = context->state;
    Ui *ui = context->ui;
    const TournamentView *view = &context->match->model->tournament;
    // "Keep it" takes the place of the button that asked, so a double click stops nothing.
    if (ui_button(ui, cut_right(&row, 220), page->asks_to_stop ? "Keep it" : "Stop the tournament",
                  page->asks_to_stop ? BUTTON_MAIN : BUTTON_DANGER)) {
        page->asks_to_stop = !page->asks_to_stop;
    } else if (page->asks_to_stop) {
        if (ui_button(ui, cut_right(&row, 220), "Stop it", BUTTON_DANGER)) {
            host_panel_send(context, HOST_ACTION_TOURNAMENT_STOP);
            page_stack_close_all(context->stack);
        }
        ui_label(ui, row, "Its results will be lost.", TEXT_BODY);
    } else {
        if (view->status == TOURNAMENT_NEEDS_PEOPLE &&
            ui_button(ui, cut_right(&row, 160), "Go on now", BUTTON_MAIN)) {
            host_panel_send(context, HOST_ACTION_TOURNAMENT_RESUME);
        }
        ui_label(ui, row, tournament_hold_text(view), coloured(TEXT_BODY, COLOUR_GOLD));
    }
}

static void run_corrections_page(const PageContext *context, Rect body) {
    CorrectionsPage *page = context->state;
    Ui *ui = context->ui;
    if (!host_panel_allows(context, HOST_ACTION_TOURNAMENT_WINNER) ||
        context->match->model->tournament.status == TOURNAMENT_NONE) {
        ui_paragraph(ui, &body, "The host or an admin can correct a tournament here.", TEXT_BODY);
        return;
    }
    const Rect tabs = cut_top(&body, 36);
    for (int32_t i = 0; i < 2; i++) {
        if (ui_toggle_button(ui, column_of(tabs, i, 4), i == 0 ? "Matches" : "Entrants",
                             page->shows_entrants == (i == 1))) {
            page->shows_entrants = i == 1;
            *context->scroll = (Scroll){0};
        }
    }
    ui_paragraph(ui, &body,
                 page->shows_entrants
                     ? "Those who withdraw keep their results, and lose their other matches."
                     : "Choose a side to make it the winner. Undo takes back the last game, and "
                       "Replay all of them. Later matches that get other players start afresh.",
                 TEXT_NOTE);
    const Rect stop = cut_bottom(&body, UI_ROW);
    host_panel_paint_refusal(context, cut_bottom(&body, 20));
    run_list(context, body);
    run_stop(context, stop);
}

const Page TOURNAMENT_CORRECTIONS_PAGE = {.path = TOURNAMENT_CORRECTIONS_PATH,
                                          .title = "Manage the tournament",
                                          .size = {1040, 640},
                                          .run = run_corrections_page,
                                          .state_size = sizeof(CorrectionsPage)};
