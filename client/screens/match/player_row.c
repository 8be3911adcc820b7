#include "client/screens/match/player_row.h"

#include "client/view/hud/hud_sprites.h"

bool player_is_other_person(const Model *model, PlayerId id) {
    return !key_is_zero(model->keys[id]) && model_seat_of(model, id) == NO_SEAT;
}

void player_row_paint(const PageContext *context, Rect row, PlayerId id) {
    const Ui *ui = context->ui;
    if (!ui_is_visible(ui, row)) {
        return;
    }
    const Model *model = context->match->model;
    const TeeSkin skin = page_skin(context, &model->profiles[id], model->now->players[id].team);
    painter_panel(&ui->painter, row, UI_RADIUS, COLOUR_WELL);
    row = inset(row, 10);
    const Vec2 seat = rect_centre(cut_left(&row, 36));
    hud_portrait(&ui->painter, context->art, &skin, FACE_NORMAL, (Vec2){seat.x, seat.y + 2}, 24);
    if (!player_is_other_person(model, id)) {
        const bool is_self = model->seats[context->match->seat].player == id;
        ui_label(ui, cut_right(&row, 36),
                 key_is_zero(model->keys[id]) ? "bot"
                 : is_self                    ? "you"
                                              : "here",
                 aligned(TEXT_NOTE, ALIGN_RIGHT));
    }
    ui_label(ui, row, model->profiles[id].name, TEXT_BODY);
}
