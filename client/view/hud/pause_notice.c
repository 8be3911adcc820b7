#include "client/view/hud/pause_notice.h"

#include "client/view/hud/match_status.h"
#include "shared/base/text.h"

#define PADDING 22.0F
#define HEIGHT 76.0F

static StatusText describe_way_out(const HudContext *hud) {
    const Model *model = hud->seat_context->model;
    StatusText detail = {""};
    if (model->recorded) {
        text_copy(detail.text, sizeof detail.text, "The demo runs faster through the pause");
    } else if (model->now->pause.cause == PAUSE_BY_MENU) {
        text_copy(detail.text, sizeof detail.text, "Close the menu to resume");
    } else {
        text_append(detail.text, sizeof detail.text, "Open the menu (%s) to %s",
                    input_state_key_label(hud->frame->input, ACTION_MENU).text,
                    host_model_is_staff(&model->host) ? "resume" : "call a vote to resume");
    }
    return detail;
}

void pause_notice_draw(const HudContext *hud) {
    const Model *model = hud->seat_context->model;
    const Pause *pause = &model->now->pause;
    if (!pause_halts_play(pause) || hud->frame->pad_prompt[0] != '\0') {
        return;
    }
    StatusText title = {""};
    StatusText detail = pause_text(model);
    if (pause->state == PAUSE_RESUMING) {
        text_append(title.text, sizeof title.text, "Resuming in %d", seconds_in(pause->timer));
    } else {
        title = detail;
        detail = describe_way_out(hud);
    }
    const UiPainter *painter = hud->painter;
    const float room = painter->area.width - 4 * PADDING;
    const TextStyle large = {30, COLOUR_GOLD, ALIGN_CENTRE, .max_width = room};
    const TextStyle small = {15, COLOUR_WHITE, ALIGN_CENTRE, .max_width = room};
    const float width = fmaxf(painter_measure(painter, title.text, large),
                              painter_measure(painter, detail.text, small));
    const Vec2 centre = {rect_centre(painter->area).x, 0.26F * painter->area.height};
    painter_panel(painter, rect_around(centre, width + 2 * PADDING, HEIGHT), 14, COLOUR_SHEET);
    painter_text(painter, title.text, (Vec2){centre.x, centre.y - 12}, large);
    painter_text(painter, detail.text, (Vec2){centre.x, centre.y + 20}, small);
}
