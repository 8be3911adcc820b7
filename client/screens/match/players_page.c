// /match/players: who is here, and what can be done about them.
#include "client/screens/page_stack.h"

#include "client/screens/match/player_row.h"
#include "client/screens/request_status.h"
#include "shared/base/text.h"

#define CHIP_WIDTH 92.0F

static void run_list_toggle(Ui *ui, Rect area, const char *label, KnownPlayers *people,
                            const Model *model, PlayerId id) {
    const bool listed = known_players_have(people, model->keys[id]);
    if (ui_toggle_button(ui, area, label, listed)) {
        known_players_set(people, model->keys[id], model->profiles[id].name, !listed);
    }
}

// With an account, a friend is also asked on the community.
static void run_friend_toggle(const PageContext *context, Rect area, const Model *model,
                              PlayerId id) {
    NamedKey player = {.key = model->keys[id]};
    text_copy(player.name, sizeof player.name, model->profiles[id].name);
    const Relation relation = community_relation(context->community, player.key);
    const bool is_asked = relation == RELATION_FRIEND || relation == RELATION_REQUEST_SENT;
    const bool is_on = is_asked || known_players_have(&context->prefs->friends, player.key);
    if (!ui_toggle_button(context->ui, area, "Friend", is_on)) {
        return;
    }
    known_players_set(&context->prefs->friends, player.key, player.name, !is_on);
    if (context->community->account.registered && is_on == is_asked) {
        page_change_contact(context,
                            is_on                                   ? CONTACT_REMOVE
                            : relation == RELATION_REQUEST_RECEIVED ? CONTACT_ACCEPT
                                                                    : CONTACT_REQUEST,
                            player);
    }
}

static void run_person(const PageContext *context, Rect row, const Model *model, PlayerId id) {
    Ui *ui = context->ui;
    const Rect chips = cut_right(&row, 4 * CHIP_WIDTH);
    player_row_paint(context, row, id);
    run_friend_toggle(context, column_of(chips, 0, 4), model, id);
    run_list_toggle(ui, column_of(chips, 1, 4), "Mute", &context->prefs->muted, model, id);
    if (!context->match->is_guest &&
        ui_toggle_button(ui, column_of(chips, 2, 4), "Whisper", false)) {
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
    const bool has_account = context->community->account.registered;
    const Rect status = has_account ? cut_bottom(&body, 36) : body;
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
    if (has_account) {
        request_status(context, status);
    }
}

const Page PLAYERS_PAGE = {
    .path = "/match/players", .title = "Players", .size = {860, 600}, .run = run_players_page};
