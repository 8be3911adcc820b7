#include "client/screens/demo/demo_track.h"

#include "client/screens/demo/demo_mark_row.h"
#include "client/ui/widgets.h"

#include <math.h>

#define MARKS_HEIGHT 20.0F
#define POSITION_HEIGHT 20.0F
#define HANDLE_WIDTH 18.0F

typedef struct {
    Rect line;
    Seconds length;
} Track;

static float x_of(const Track *track, Seconds time) {
    return track->line.x + (float)(time / track->length) * track->line.width;
}

static Seconds time_at(const Track *track, float x) {
    return (double)saturate((x - track->line.x) / track->line.width) * track->length;
}

// A handle lies outside the part, on the left (-1) or the right (1). Returns whether it is held,
// and then `time` is where it has been dragged to.
static bool run_handle(Ui *ui, const Track *track, Rect row, float side, Seconds *time) {
    const float edge = x_of(track, *time);
    const float offset = side * HANDLE_WIDTH / 2;
    const Rect handle =
        rect_around((Vec2){edge + offset, rect_centre(row).y}, HANDLE_WIDTH, row.height);
    const WidgetState widget = ui_widget(ui, handle, side < 0 ? "from" : "to");
    const Colour colour = widget.hovered || widget.held ? COLOUR_WHITE : COLOUR_MINT;
    painter_line(&ui->painter, (Vec2){edge + side, track->line.y - 3},
                 (Vec2){edge + side, rect_centre(row).y}, 2, colour);
    painter_panel(&ui->painter, handle, 4, colour);
    painter_ui_icon(&ui->painter, side < 0 ? UI_ICON_RIGHT : UI_ICON_LEFT, rect_centre(handle), 10,
                    COLOUR_OUTLINE);
    *time = time_at(track, ui->pointer.x - offset);
    return widget.held;
}

// The picture follows a handle, to show where the part begins or ends.
static void run_handles(Ui *ui, const Track *track, Rect row, DemoTimeline *timeline) {
    Seconds from = timeline->from;
    Seconds to = timeline->to;
    if (run_handle(ui, track, row, -1, &from)) {
        demo_timeline_set_from(timeline, fmin(from, timeline->to - DEMO_SHORTEST_PART));
        demo_player_seek(timeline->player, timeline->from);
    }
    if (run_handle(ui, track, row, 1, &to)) {
        demo_timeline_set_to(timeline, fmax(to, timeline->from + DEMO_SHORTEST_PART));
        demo_player_seek(timeline->player, timeline->to);
    }
}

static void paint_line(const Ui *ui, const Track *track, const DemoTimeline *timeline,
                       Seconds position) {
    if (demo_timeline_is_trimmed(timeline)) {
        const float left = x_of(track, timeline->from);
        painter_panel(&ui->painter,
                      (Rect){left, track->line.y - 4, x_of(track, timeline->to) - left,
                             track->line.height + 8},
                      0, colour_fade(COLOUR_MINT, 0.5F));
    }
    ui_progress(ui, track->line, (float)(position / track->length));
}

void demo_track_run(Ui *ui, Rect area, DemoTimeline *timeline) {
    const DemoPosition *playback = demo_player_position(timeline->player);
    const Rect span = inset(area, HANDLE_WIDTH);
    const Rect seek_row = {area.x, area.y + MARKS_HEIGHT, area.width, POSITION_HEIGHT};
    const Track track = {rect_around(rect_centre(seek_row), span.width, 8),
                         fmax(playback->length, TICK_SECONDS)};
    const WidgetState widget = ui_widget(ui, seek_row, "position");
    if (widget.held) {
        demo_player_seek(timeline->player, time_at(&track, ui->pointer.x));
    }
    paint_line(ui, &track, timeline, playback->position);
    run_handles(ui, &track,
                (Rect){area.x, rect_bottom(seek_row), area.width,
                       rect_bottom(area) - rect_bottom(seek_row) - 2},
                timeline);
    const float knob = widget.hovered || widget.held ? 18 : 14;
    painter_panel(
        &ui->painter,
        rect_around((Vec2){x_of(&track, playback->position), rect_centre(seek_row).y}, knob, knob),
        knob / 2, COLOUR_WHITE);
    demo_mark_row_run(ui, (Rect){span.x, area.y, span.width, MARKS_HEIGHT}, timeline);
}
