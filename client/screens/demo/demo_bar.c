#include "client/screens/demo/demo_bar.h"

#include "client/platform/input/keys.h"
#include "client/screens/demo/demo_track.h"
#include "client/screens/time_text.h"
#include "shared/base/text.h"

#include <stdio.h>

#define BUTTON 36.0F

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
    if (ui_toggle_button(ui, cut_right(&row, 80), "Export", false)) {
        demo_viewer_show_export(context->screen, true);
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
        snprintf(title, sizeof title, "%s%s", map_title(model->map),
                 demo_is_truncated(demo_player_demo(demo_player)) ? "  ·  cut short" : "");
        ui_label(ui, row, title, aligned(TEXT_NOTE, ALIGN_CENTRE));
    }
}

static void paint_key_hints(const UiPainter *painter, Rect row, bool pad) {
    const KeyName player = key_labels("Q E", " ");
    const KeyName camera = key_labels("C", " ");
    const KeyName hide = key_labels("H", " ");
    const KeyName step = key_labels(", .", " ");
    const KeyName trim = key_labels("I O", " ");
    const struct {
        const char *key, *button, *meaning;
    } hints[] = {{"Space", "A", "Pause"},
                 {"← →", "D-pad ← →", "Seek"},
                 {"PgUp PgDn", "LT RT", "Marks"},
                 {trim.text, NULL, "Trim"},
                 {"Enter", "Start", pad ? "Trim, export" : "Export"},
                 {"↑ ↓", "D-pad ↑ ↓", "Speed"},
                 {player.text, "LB RB", "Player"},
                 {camera.text, "X", "Camera"},
                 {hide.text, "Y", "Hide"},
                 {"Esc", "B", "Close"},
                 {step.text, "L3 R3", "Step"},
                 {"Drag", "Left stick", "Look around"}};
    Vec2 at = {row.x, rect_centre(row).y};
    for (int32_t i = 0; i < COUNT_OF(hints) && at.x < rect_right(row) - 150; i++) {
        const char *label = pad ? hints[i].button : hints[i].key;
        at.x += label != NULL ? painter_key_hint(painter, label, hints[i].meaning, at) : 0;
    }
}

void demo_bar_run(const PageContext *context, Rect screen) {
    Ui *ui = context->ui;
    DemoViewer *viewer = context->screen;
    if (!demo_viewer_shows_bar(viewer)) {
        return;
    }
    DemoPlayer *demo_player = demo_viewer_player(viewer);
    const Rect bar = cut_bottom(&screen, DEMO_BAR_HEIGHT);
    painter_panel(&ui->painter, bar, 0, COLOUR_PAGE);
    const Rect inside = inset(bar, 12);
    const float controls = bar.y + DEMO_TRACK_HEIGHT + 6;
    demo_track_run(ui, (Rect){inside.x, bar.y + 4, inside.width, DEMO_TRACK_HEIGHT},
                   demo_viewer_timeline(viewer));
    run_controls(context, (Rect){inside.x, controls, inside.width, BUTTON}, demo_player);
    paint_key_hints(&ui->painter, (Rect){inside.x, controls + BUTTON + 6, inside.width, 24},
                    demo_viewer_uses_pad(viewer));
}

static void run_demo_bar_page(const PageContext *context, Rect body) {
    context->ui->input.device = DEVICE_MOUSE; // no focus to mark
    demo_bar_run(context, body);
}

const Page DEMO_BAR_PAGE = {.path = "/watching", .run = run_demo_bar_page, .takes_no_text = true};
