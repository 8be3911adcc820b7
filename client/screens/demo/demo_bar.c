#include "client/screens/demo/demo_bar.h"

#include "client/platform/input/keys.h"
#include "client/screens/demo/demo_viewer.h"
#include "client/screens/time_text.h"
#include "shared/base/text.h"

#include <stdio.h>

#define BUTTON 36.0F

static void run_track(Ui *ui, Rect area, DemoPlayer *demo_player) {
    const DemoPosition *progress = demo_player_position(demo_player);
    const Rect track = rect_around(rect_centre(area), area.width - 16, 8);
    const WidgetState widget = ui_widget(ui, area, "position");
    if (widget.held) {
        demo_player_seek(demo_player,
                         (double)((ui->pointer.x - track.x) / track.width) * progress->length);
    }
    const float share = progress->length > 0 ? (float)(progress->position / progress->length) : 1;
    const float knob = widget.hovered || widget.held ? 18 : 14;
    ui_progress(ui, track, share);
    painter_panel(
        &ui->painter,
        rect_around((Vec2){track.x + share * track.width, rect_centre(track).y}, knob, knob),
        knob / 2, COLOUR_WHITE);
}

static void run_time(Ui *ui, Rect *row, DemoPlayer *demo_player) {
    const DemoPosition *progress = demo_player_position(demo_player);
    if (ui_icon_button(ui, cut_left(row, 52), "pause",
                       progress->paused ? UI_ICON_PLAY : UI_ICON_PAUSE, COLOUR_GOLD)) {
        demo_player_pause(demo_player, !progress->paused);
    }
    char text[64] = "";
    demo_time_text(text, sizeof text, progress->position);
    text_append(text, sizeof text, " / ");
    demo_time_text(text, sizeof text, progress->length);
    ui_label(ui, inset(cut_left(row, progress->length < 3600 ? 126 : 164), 2), text, TEXT_BODY);
}

// Returns -1 or 1 for an arrow, and otherwise 0.
static int32_t run_arrows(Ui *ui, Rect area, const char *value) {
    const bool back =
        ui_icon_button(ui, cut_left(&area, BUTTON), "previous", UI_ICON_LEFT, COLOUR_WHITE);
    const bool on =
        ui_icon_button(ui, cut_right(&area, BUTTON), "next", UI_ICON_RIGHT, COLOUR_WHITE);
    ui_label(ui, area, value, (TextStyle){16, COLOUR_GOLD, .align = ALIGN_CENTRE});
    return (int32_t)on - (int32_t)back;
}

static void run_controls(const PageContext *context, Rect row, DemoPlayer *demo_player) {
    Ui *ui = context->ui;
    const DemoPosition *progress = demo_player_position(demo_player);
    const Model *model = demo_player_model(demo_player);
    run_time(ui, &row, demo_player);
    char speed[16];
    snprintf(speed, sizeof speed, "%g×", progress->speed);
    demo_player_change_speed(demo_player, run_arrows(ui, cut_left(&row, 140), speed));
    if (ui_toggle_button(ui, cut_right(&row, 72), "Close", false)) {
        page_add_action(context, APP_LEAVE);
    }
    if (ui_toggle_button(ui, cut_right(&row, 112), "Free camera", progress->free_camera)) {
        demo_player_free_camera(demo_player, !progress->free_camera);
    }
    const int32_t turn = run_arrows(ui, cut_right(&row, fminf(row.width - UI_GAP, 260)),
                                    model_name(model, model->seats[0].player));
    if (turn != 0) {
        demo_player_cycle_target(demo_player, turn);
    }
    if (row.width > 150) {
        char title[CHAT_SIZE];
        snprintf(title, sizeof title, "%s%s", model->map->name,
                 demo_is_truncated(demo_player_demo(demo_player)) ? "  ·  cut short" : "");
        ui_label(ui, row, title, aligned(TEXT_NOTE, ALIGN_CENTRE));
    }
}

static void paint_key_hints(const UiPainter *painter, Rect row, bool pad) {
    const KeyName player = key_labels("Q E", " ");
    const KeyName camera = key_labels("C", " ");
    const KeyName hide = key_labels("H", " ");
    const KeyName step = key_labels(", .", " ");
    const struct {
        const char *key, *button, *meaning;
    } hints[] = {{"Space", "A", "Pause"},
                 {"← →", "D-pad ← →", "Seek"},
                 {"↑ ↓", "D-pad ↑ ↓", "Speed"},
                 {player.text, "LB RB", "Player"},
                 {camera.text, "X", "Camera"},
                 {hide.text, "Y", "Hide"},
                 {"Esc", "B", "Close"},
                 {step.text, "L3 R3", "Step"},
                 {"Drag", "Left stick", "Look around"}};
    Vec2 at = {row.x, rect_centre(row).y};
    for (int32_t i = 0; i < COUNT_OF(hints) && at.x < rect_right(row) - 150; i++) {
        at.x +=
            painter_key_hint(painter, pad ? hints[i].button : hints[i].key, hints[i].meaning, at);
    }
}

static void run_demo_bar_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    DemoViewer *viewer = context->screen;
    if (!demo_viewer_shows_bar(viewer)) {
        return;
    }
    DemoPlayer *demo_player = demo_viewer_player(viewer);
    const Rect bar = cut_bottom(&body, DEMO_BAR_HEIGHT);
    painter_panel(&ui->painter, bar, 0, COLOUR_PAGE);
    const Rect inside = inset(bar, 12);
    ui->input.device = DEVICE_MOUSE; // no focus to mark
    run_track(ui, (Rect){inside.x, bar.y + 4, inside.width, 26}, demo_player);
    run_controls(context, (Rect){inside.x, bar.y + 32, inside.width, BUTTON}, demo_player);
    paint_key_hints(&ui->painter, (Rect){inside.x, bar.y + 74, inside.width, 24},
                    demo_viewer_uses_pad(viewer));
}

const Page DEMO_BAR_PAGE = {.path = "/watching", .run = run_demo_bar_page, .takes_no_text = true};
