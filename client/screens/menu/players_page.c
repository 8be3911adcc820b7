// /match/players: who is here, and what can be done about them.
#include "client/screens/menu/page.h"

#define CHIP_WIDTH 92.0F

bool player_is_other_person(const Model *model, PlayerId id) {
    return !key_is_zero(model->keys[id]) && model_seat_of(model, id) == NO_SEAT;
}

void player_draw_row(const Menu *menu, Rect row, PlayerId id) {
    const Ui *ui = &menu->ui;
    if (!ui_is_visible(ui, row)) {
        return;
    }
    const Model *model = session_model(menu->stay.session);
    const TeeSkin skin = menu_skin(menu, &model->profiles[id], model->now->players[id].team);
    painter_panel(&ui->painter, row, UI_RADIUS, COLOUR_WELL);
    row = inset(row, 10);
    const Vec2 seat = rect_centre(cut_left(&row, 36));
    painter_portrait(&ui->painter, &skin, FACE_NORMAL, (Vec2){seat.x, seat.y + 2}, 24);
    if (!player_is_other_person(model, id)) {
        ui_label(ui, cut_right(&row, 32), key_is_zero(model->keys[id]) ? "bot" : "you",
                 aligned(TEXT_NOTE, ALIGN_RIGHT));
    }
    ui_label(ui, row, model->profiles[id].name, TEXT_BODY);
}

static void run_mark(Ui *ui, Rect area, const char *label, KnownPlayers *people, const Model *model,
                     PlayerId id) {
    const bool listed = known_players_have(people, model->keys[id]);
    if (ui_toggle_button(ui, area, label, listed)) {
        known_players_set(people, model->keys[id], model->profiles[id].name, !listed);
    }
}

static void run_person(Menu *menu, Rect row, const Model *model, PlayerId id) {
    Ui *ui = &menu->ui;
    const Rect chips = cut_right(&row, 4 * CHIP_WIDTH);
    player_draw_row(menu, row, id);
    run_mark(ui, column_of(chips, 0, 4), "Friend", &menu->prefs->friends, model, id);
    run_mark(ui, column_of(chips, 1, 4), "Mute", &menu->prefs->muted, model, id);
    if (ui_toggle_button(ui, column_of(chips, 2, 4), "Whisper", false)) {
        local_match_whisper_to(menu->stay.match, id);
        menu_close(menu);
    }
    if (ui_toggle_button(ui, column_of(chips, 3, 4), "Vote out", false)) {
        menu_say(menu, "/vote kick %s", key_text(model->keys[id]).text);
        menu_close(menu);
    }
}

void players_page(Menu *menu, Rect body) {
    const Model *model = session_model(menu->stay.session);
    Rect rest = ui_scroll_begin(&menu->ui, &menu->jottings.scrolls[0], body);
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (model->known[id] && player_is_other_person(model, id)) {
            run_person(menu, cut_top(&rest, UI_ROW), model, id);
        }
    }
    GridLayout others = {&rest, 2, .height = UI_ROW};
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (model->known[id] && !player_is_other_person(model, id)) {
            player_draw_row(menu, grid_next_cell(&others), id);
        }
    }
    ui_scroll_end(&menu->ui, rest);
}
