// /match/players: who is here, and what can be done about them.
#include "client/screens/page_stack.h"

#include "client/screens/match/player_row.h"
#define CHIP_WIDTH 92.0F

static void run_list_toggle(Ui *ui, Rect area, const char *label, KnownPlayers *people,
                            const Model *model, PlayerId id) {
    const bool listed = known_players_have(people, model->keys[id]);
    if (ui_toggle_button(ui, area, label, listed)) {
        known_players_set(people, model->keys[id], model->profiles[id].name, !listed);
    }
}

static void run_person(const PageContext *context, Rect row, const Model *model, PlayerId id) {
    Ui *ui = context->ui;
    const Rect chips = cut_right(&row, 4 * CHIP_WIDTH);
    player_row_paint(context, row, id);
    run_list_toggle(ui, column_of(chips, 0, 4), "Friend", &context->prefs->friends, model, id);
    run_list_toggle(ui, column_of(chips, 1, 4), "Mute", &context->prefs->muted, model, id);
    if (ui_toggle_button(ui, column_of(chips, 2, 4), "Whisper", false)) {
        page_add_action(context, APP_WHISPER)->player = id;
        page_stack_close_all(context->stack);
    }
    if (ui_toggle_button(ui, column_of(chips, 3, 4), "Vote out", false)) {
        page_add_action(context, APP_GAME_COMMAND)->command =
            game_command_vote(VOTE_KIND_KICK, key_text(model->keys[id]).text);
        page_stack_close_all(context->stack);
    }
}

static void run_players_page(const PageContext *context, Rect body) {
    const Model *model = context->match->model;
    Rect rest = ui_scroll_begin(context->ui, context->scroll, body);
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (model->known[id] && player_is_other_person(model, id)) {
            run_person(context, cut_top(&rest, UI_ROW), model, id);
        }
    }
    GridLayout others = {&rest, 2, .height = UI_ROW};
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (model->known[id] && !player_is_other_person(model, id)) {
            player_row_paint(context, grid_next_cell(&others), id);
        }
    }
    ui_scroll_end(context->ui, rest);
}

const Page PLAYERS_PAGE = {
    .path = "/match/players", .title = "Players", .size = {860, 600}, .run = run_players_page};
