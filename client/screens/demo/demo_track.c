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

// A handle lies outside the part.
static float offset_of(TrimHandle handle) {
    return (handle == HANDLE_FROM ? -HANDLE_WIDTH : HANDLE_WIDTH) / 2;
}

static void paint_handle(const Ui *ui, const Track *track, Rect row, TrimHandle handle,
                         Seconds time, Colour colour) {
    const float edge = x_of(track, time);
    const Vec2 centre = {edge + offset_of(handle), rect_centre(row).y};
    const float stem = edge + copysignf(1, offset_of(handle));
    painter_line(&ui->painter, (Vec2){stem, track->line.y - 3}, (Vec2){stem, centre.y}, 2, colour);
    painter_panel(&ui->painter, rect_around(centre, HANDLE_WIDTH, row.height), 4, colour);
    painter_ui_icon(&ui->painter, handle == HANDLE_FROM ? UI_ICON_RIGHT : UI_ICON_LEFT, centre, 10,
                    COLOUR_OUTLINE);
}

// The picture follows the handle, to show where the part begins or ends.
static void drag_handle(DemoTimeline *timeline, Seconds time) {
    if (timeline->handle == HANDLE_FROM) {
        demo_timeline_set_from(timeline, fmin(time, timeline->to - DEMO_SHORTEST_PART));
        demo_player_seek(timeline->player, timeline->from);
    } else {
        demo_timeline_set_to(timeline, fmax(time, timeline->from + DEMO_SHORTEST_PART));
        demo_player_seek(timeline->player, timeline->to);
    }
}

// The whole row is one control, since a control that moves is no longer held. A press takes the
// nearer handle.
static void run_handles(Ui *ui, const Track *track, Rect row, DemoTimeline *timeline) {
    const WidgetState widget = ui_widget(ui, row, "trim");
    if (!widget.held || ui->input.pressed) {
        const float middle = x_of(track, (timeline->from + timeline->to) / 2);
        timeline->handle = ui->pointer.x < middle ? HANDLE_FROM : HANDLE_TO;
    }
    if (widget.held) {
        drag_handle(timeline, time_at(track, ui->pointer.x - offset_of(timeline->handle)));
    }
    for (TrimHandle handle = HANDLE_FROM; handle <= HANDLE_TO; handle++) {
        const bool is_lit = (widget.hovered || widget.held) && handle == timeline->handle;
        paint_handle(ui, track, row, handle, handle == HANDLE_FROM ? timeline->from : timeline->to,
                     is_lit ? COLOUR_WHITE : COLOUR_MINT);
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
