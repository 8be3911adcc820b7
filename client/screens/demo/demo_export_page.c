#include "client/screens/demo/demo_export_page.h"

#include "client/screens/demo/demo_bar.h"
#include "client/screens/time_text.h"
#include "shared/base/text.h"

#include <stdio.h>

static const struct {
    const char *label, *use;
} FORMATS[EXPORT_FORMAT_COUNT] = {
    [EXPORT_DEMO] = {"Demo", "Small, plays in Hookline"},
    [EXPORT_MP4] = {"MP4", "Video with sound"},
    [EXPORT_GIF] = {"GIF", "Animation without sound"},
};

static void send_request(const PageContext *context, DemoViewer *viewer, ExportFormat format) {
    const DemoTimeline *timeline = demo_viewer_timeline(viewer);
    const Vec2 centre = demo_viewer_camera(viewer)->centre;
    ExportRequest *request = &page_add_action(context, APP_EXPORT)->export_request;
    *request = (ExportRequest){.from = timeline->from,
                               .to = timeline->to,
                               .format = format,
                               .followed = demo_player_model(timeline->player)->seats[0].player,
                               .free_camera = demo_player_position(timeline->player)->free_camera,
                               .camera_centre = {(double)centre.x, (double)centre.y}};
    snprintf(request->demo_path, PATH_SIZE, "%s", demo_path(demo_player_demo(timeline->player)));
}

static void run_range(Ui *ui, Rect *body, DemoTimeline *timeline) {
    char from[16] = "";
    char to[16] = "";
    char text[96];
    demo_time_text(from, sizeof from, timeline->from);
    demo_time_text(to, sizeof to, timeline->to);
    snprintf(text, sizeof text, "From %s to %s, which is %.1f seconds", from, to,
             timeline->to - timeline->from);
    ui_label(ui, cut_top(body, 26), text, TEXT_BODY);
    const DemoPosition *playback = demo_player_position(timeline->player);
    const Rect row = cut_top(body, 36);
    if (ui_toggle_button(ui, column_of(row, 0, 3), "Start here", false)) {
        demo_timeline_set_from(timeline, playback->position);
    }
    if (ui_toggle_button(ui, column_of(row, 1, 3), "End here", false)) {
        demo_timeline_set_to(timeline, playback->position);
    }
    if (ui_toggle_button(ui, column_of(row, 2, 3), "Whole demo",
                         !demo_timeline_is_trimmed(timeline))) {
        demo_timeline_set_from(timeline, 0);
        demo_timeline_set_to(timeline, playback->length);
    }
}

static void run_export_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    DemoViewer *viewer = context->screen;
    ui->disabled = true;
    demo_bar_run(context, body);
    ui->disabled = false;

    body = page_sheet(context, (Vec2){620, 276});
    Rect header = cut_top(&body, UI_ROW);
    const Rect back = cut_left(&header, UI_ROW);
    ui_label(ui, inset(header, 6), "Export", (TextStyle){.size = 27, .colour = COLOUR_WHITE});
    run_range(ui, &body, demo_viewer_timeline(viewer));
    const Rect uses = cut_bottom(&body, 18);
    const Rect buttons = cut_bottom(&body, 52);
    bool closes = false;
    for (ExportFormat format = 0; format < EXPORT_FORMAT_COUNT; format++) {
        if (ui_button(ui, column_of(buttons, (int32_t)format, EXPORT_FORMAT_COUNT),
                      FORMATS[format].label, BUTTON_MAIN)) {
            send_request(context, viewer, format);
            closes = true;
        }
        if (format == EXPORT_MP4) {
            ui_prefer_last(ui);
        }
        ui_label(ui, column_of(uses, (int32_t)format, EXPORT_FORMAT_COUNT), FORMATS[format].use,
                 aligned(TEXT_NOTE, ALIGN_CENTRE));
    }
    if (ui_icon_button(ui, back, "back", UI_ICON_LEFT, COLOUR_WHITE) || ui_take_nav(ui, NAV_BACK) ||
        ui_take_nav(ui, NAV_MENU) || closes) {
        demo_viewer_show_export(viewer, false);
    }
}

const Page DEMO_EXPORT_PAGE = {
    .path = "/watching/export", .run = run_export_page, .takes_no_text = true};
