// The controls under a demo. They are the mouse's; keys and pads go straight to the theatre.
#include "menu/page.h"

#include "base/text.h"

#include <stdio.h>

#define BUTTON 36.0F

static void run_track(Ui *ui, Rect area, Screening *screening) {
    const Progress *progress = screening_progress(screening);
    const Rect track = rect_around(rect_centre(area), area.width - 16, 8);
    const Touch touch = ui_touch(ui, area);
    if (touch.held) {
        screening_seek(screening,
                       (double)((ui->pointer.x - track.x) / track.width) * progress->length);
    }
    const float share = progress->length > 0 ? (float)(progress->position / progress->length) : 1;
    const float knob = touch.hovered || touch.held ? 18 : 14;
    ui_progress(ui, track, share);
    pen_panel(&ui->pen,
              rect_around((Vec2){track.x + share * track.width, rect_centre(track).y}, knob, knob),
              knob / 2, COLOUR_WHITE);
}

static void run_time(Ui *ui, Rect *row, Screening *screening) {
    const Progress *progress = screening_progress(screening);
    if (ui_glyph_button(ui, cut_left(row, 52), progress->paused ? GLYPH_PLAY : GLYPH_PAUSE,
                        COLOUR_GOLD)) {
        screening_pause(screening, !progress->paused);
    }
    char text[64] = "";
    demo_time_text(text, sizeof text, progress->position);
    text_append(text, sizeof text, " / ");
    demo_time_text(text, sizeof text, progress->length);
    ui_label(ui, inset(cut_left(row, progress->length < 3600 ? 126 : 164), 2), text, TEXT_BODY);
}

// Returns -1 or 1 for an arrow, and otherwise 0.
static int32_t run_arrows(Ui *ui, Rect area, const char *value) {
    const bool back = ui_glyph_button(ui, cut_left(&area, BUTTON), GLYPH_LEFT, COLOUR_WHITE);
    const bool on = ui_glyph_button(ui, cut_right(&area, BUTTON), GLYPH_RIGHT, COLOUR_WHITE);
    ui_label(ui, area, value, (TextStyle){16, COLOUR_GOLD, .align = ALIGN_CENTRE});
    return (int32_t)on - (int32_t)back;
}

static void run_controls(Menu *menu, Rect row, Screening *screening) {
    Ui *ui = &menu->ui;
    const Progress *progress = screening_progress(screening);
    const Model *model = screening_model(screening);
    run_time(ui, &row, screening);
    char speed[16];
    snprintf(speed, sizeof speed, "%g×", progress->speed);
    screening_change_speed(screening, run_arrows(ui, cut_left(&row, 140), speed));
    if (ui_chip(ui, cut_right(&row, 72), "Close", false)) {
        menu->wish.kind = WISH_LEAVE;
    }
    if (ui_chip(ui, cut_right(&row, 112), "Free camera", progress->free_camera)) {
        screening_free_camera(screening, !progress->free_camera);
    }
    const int32_t turn = run_arrows(ui, cut_right(&row, fminf(row.width - UI_GAP, 260)),
                                    model_name(model, model->seats[0].player));
    if (turn != 0) {
        screening_cycle(screening, turn);
    }
    if (row.width > 150) {
        char title[CHAT_SIZE];
        snprintf(title, sizeof title, "%s%s", model->map->name,
                 demo_is_cut_short(screening_demo(screening)) ? "  ·  cut short" : "");
        ui_label(ui, row, title, aligned(TEXT_NOTE, ALIGN_CENTRE));
    }
}

static void draw_tips(const Pen *pen, Rect row, bool pad) {
    const KeyWords player = key_labels("Q E", " ");
    const KeyWords camera = key_labels("C", " ");
    const KeyWords hide = key_labels("H", " ");
    const KeyWords step = key_labels(", .", " ");
    const struct {
        const char *key, *button, *meaning;
    } tips[] = {{"Space", "A", "Pause"},
                {"← →", "D-pad ← →", "Seek"},
                {"↑ ↓", "D-pad ↑ ↓", "Speed"},
                {player.text, "LB RB", "Player"},
                {camera.text, "X", "Camera"},
                {hide.text, "Y", "Hide"},
                {"Esc", "B", "Close"},
                {step.text, "L3 R3", "Step"},
                {"Drag", "Left stick", "Look around"}};
    Vec2 at = {row.x, rect_centre(row).y};
    for (int32_t i = 0; i < COUNT_OF(tips) && at.x < rect_right(row) - 150; i++) {
        at.x += pen_tip(pen, pad ? tips[i].button : tips[i].key, tips[i].meaning, at);
    }
}

void demo_bar_page(Menu *menu, Rect body) {
    Ui *ui = &menu->ui;
    if (!theatre_shows_bar(menu->theatre)) {
        return;
    }
    Screening *screening = theatre_screening(menu->theatre);
    const Rect bar = cut_bottom(&body, THEATRE_BAR);
    pen_panel(&ui->pen, bar, 0, COLOUR_PAGE);
    const Rect inside = inset(bar, 12);
    ui->gestures.hand = HAND_ON_MOUSE; // no focus to mark
    run_track(ui, (Rect){inside.x, bar.y + 4, inside.width, 26}, screening);
    run_controls(menu, (Rect){inside.x, bar.y + 32, inside.width, BUTTON}, screening);
    draw_tips(&ui->pen, (Rect){inside.x, bar.y + 74, inside.width, 24},
              theatre_uses_pad(menu->theatre));
}
