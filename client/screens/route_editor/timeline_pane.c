#include "client/screens/route_editor/timeline_pane.h"

#include "client/ui/layout.h"

#define NAMES_WIDTH 66.0F
#define SCROLL_BAR_HEIGHT 14.0F
#define MIN_BAR_WIDTH 4.0F
#define EDGE_WIDTH 5.0F     // of a bar's ends, which resize it
#define DRAG_THRESHOLD 4.0F // a shorter movement is still a click

enum { MIN_SHOWN = 30, FIRST_SHOWN = 10 * STEPS_PER_SECOND };

TimelinePane timeline_pane_make(void) {
    return (TimelinePane){.shown = FIRST_SHOWN};
}

// --- Layout

Rect timeline_pane_grid(const TimelinePane *pane) {
    const Rect all = pane->area;
    return (Rect){all.x + NAMES_WIDTH, all.y, all.width - NAMES_WIDTH - UI_GAP,
                  all.height - SCROLL_BAR_HEIGHT};
}

Rect timeline_pane_row(const TimelinePane *pane, KeyTrack track) {
    const Rect grid = timeline_pane_grid(pane);
    const float height = floorf((grid.height - RULER_HEIGHT) / TRACK_COUNT);
    return (Rect){grid.x, grid.y + RULER_HEIGHT + height * (float)track, grid.width, height};
}

Rect timeline_pane_scroll_bar(const TimelinePane *pane) {
    const Rect grid = timeline_pane_grid(pane);
    return (Rect){grid.x, rect_bottom(grid) + 1, grid.width, 7};
}

float timeline_pane_x(const TimelinePane *pane, float step) {
    const Rect grid = timeline_pane_grid(pane);
    return grid.x + (step - pane->first) * grid.width / pane->shown;
}

static float step_at(const TimelinePane *pane, float x) {
    const Rect grid = timeline_pane_grid(pane);
    return pane->first + pane->shown * saturate((x - grid.x) / grid.width);
}

// Clipped just outside the grid, since an endless press is too long to draw.
Rect timeline_pane_bar(const TimelinePane *pane, KeyTrack track, const Press *press) {
    const Rect row = timeline_pane_row(pane, track);
    const float left = fmaxf(timeline_pane_x(pane, (float)press->start), row.x - UI_ROW);
    const float right = fminf(timeline_pane_x(pane, (float)press->end), rect_right(row) + UI_ROW);
    const float min_width = track == TRACK_WEAPON ? 34 : MIN_BAR_WIDTH;
    return (Rect){left, row.y + 3, fmaxf(right - left - 1, min_width), row.height - 6};
}

// --- Scrolling and zooming

void timeline_pane_clamp(TimelinePane *pane, const Route *route) {
    const float span = (float)MAX(route_span(route), MIN_SHOWN);
    pane->shown = CLAMP(pane->shown, MIN_SHOWN, span);
    pane->first = CLAMP(pane->first, 0, span - pane->shown);
}

void timeline_pane_zoom(TimelinePane *pane, const Route *route, float factor, float around_step) {
    const float share = saturate((around_step - pane->first) / pane->shown);
    pane->shown /= factor;
    timeline_pane_clamp(pane, route);
    pane->first = around_step - share * pane->shown;
    timeline_pane_clamp(pane, route);
}

void timeline_pane_show_playhead(TimelinePane *pane, const EditorView *view) {
    const float step = (float)view->playhead->step;
    pane->first = CLAMP(pane->first, step - 0.85F * pane->shown, step - 0.1F * pane->shown);
    timeline_pane_clamp(pane, view->route);
}

// --- The mouse

// Where bars overlap, the later one is found.
static int32_t bar_at(const TimelinePane *pane, const Route *route, KeyTrack track, float x) {
    const Presses *presses = route_presses(route, track);
    int32_t found = NO_PRESS;
    for (int32_t i = presses_from(presses, (int32_t)pane->first); i < presses->count; i++) {
        const Rect bar = timeline_pane_bar(pane, track, &presses->items[i]);
        const float margin = found == NO_PRESS ? 3 : 0;
        found = x >= bar.x - margin && x <= rect_right(bar) + margin ? i : found;
    }
    return found;
}

static void grab_bar(TimelinePane *pane, const EditorView *view, PressId id, float x,
                     EditCommands *commands) {
    pane->drag = TIMELINE_DRAG_PRESS;
    commands_add_go_to_press(commands, view, id);
    if (!route_is_editable(view->route)) {
        return;
    }
    const Press *press = &route_presses(view->route, id.track)->items[id.index];
    const Rect bar = timeline_pane_bar(pane, id.track, press);
    const bool has_edges = id.track != TRACK_WEAPON && bar.width > 3 * EDGE_WIDTH;
    const EditHandle handle = has_edges && x < bar.x + EDGE_WIDTH             ? HANDLE_START
                              : has_edges && x > rect_right(bar) - EDGE_WIDTH ? HANDLE_END
                                                                              : HANDLE_WHOLE;
    commands_add(commands, (EditCommand){EDIT_GRAB, .handle = handle});
    pane->drag_offset = handle_value(handle, press, view->route) - round_to_int(step_at(pane, x));
}

static void begin_drag(TimelinePane *pane, const EditorView *view, Vec2 pointer,
                       EditCommands *commands) {
    const Rect top = timeline_pane_row(pane, 0);
    const int32_t row = floor_to_int((pointer.y - top.y) / top.height);
    pane->dragged_from = pointer.x;
    commands_add_kind(commands, EDIT_PAUSE);
    if (row < 0 || row >= TRACK_COUNT) {
        pane->drag = row < 0 ? TIMELINE_DRAG_RULER : TIMELINE_DRAG_SCROLL_BAR;
        return;
    }
    const PressId id = {(KeyTrack)row, bar_at(pane, view->route, (KeyTrack)row, pointer.x)};
    if (pointer.x < top.x - 3) {
        commands_add(commands, (EditCommand){EDIT_SELECT_AT_PLAYHEAD, .track = id.track});
    } else if (id.index != NO_PRESS) {
        grab_bar(pane, view, id, pointer.x, commands);
    } else {
        pane->drag = TIMELINE_DRAG_GAP;
        commands_add(commands, (EditCommand){EDIT_SELECT, .press = id});
        commands_add(commands,
                     (EditCommand){EDIT_SEEK, .value = floor_to_int(step_at(pane, pointer.x))});
    }
}

static void drag_new_press(TimelinePane *pane, const EditorView *view, bool leftward,
                           EditCommands *commands) {
    const KeyTrack track = view->selection->id.track;
    pane->drag = TIMELINE_DRAG_PRESS;
    pane->drag_offset = 0;
    if (presses_at(route_presses(view->route, track), view->playhead->step) == NO_PRESS) {
        const EditHandle edge = leftward ? HANDLE_START : HANDLE_END;
        commands_add(commands, (EditCommand){EDIT_ADD, .value = 1});
        commands_add(
            commands,
            (EditCommand){EDIT_GRAB, .handle = track == TRACK_WEAPON ? HANDLE_WHOLE : edge});
    }
}

static void continue_drag(TimelinePane *pane, const EditorView *view, float x,
                          EditCommands *commands) {
    const float moved = x - pane->dragged_from;
    const int32_t step = round_to_int(step_at(pane, x));
    if (pane->drag == TIMELINE_DRAG_GAP && fabsf(moved) > DRAG_THRESHOLD) {
        drag_new_press(pane, view, moved < 0, commands);
    }
    if (pane->drag == TIMELINE_DRAG_RULER) {
        commands_add(commands, (EditCommand){EDIT_SEEK, .value = step});
    } else if (pane->drag == TIMELINE_DRAG_SCROLL_BAR) {
        const Rect bar = timeline_pane_scroll_bar(pane);
        pane->first = (float)route_span(view->route) * (x - bar.x) / bar.width - pane->shown / 2;
    } else if (pane->drag == TIMELINE_DRAG_PRESS && fabsf(moved) > DRAG_THRESHOLD) {
        pane->dragged_from = -INFINITY; // the threshold applies only once
        commands_add(commands, (EditCommand){EDIT_SET_VALUE, .value = step + pane->drag_offset});
    }
}

EditCommands timeline_pane_input(TimelinePane *pane, const EditorView *view, Ui *ui) {
    EditCommands commands = {0};
    const WidgetState widget = ui_widget(ui, pane->area, "timeline");
    pane->has_focus = widget.focused || ui->focus.key == 0;
    pane->shows_focus = ui_shows_focus(ui, widget);
    if (widget.hovered && ui->input.pressed) {
        begin_drag(pane, view, ui->pointer, &commands);
    }
    if (widget.hovered && ui->input.wheel != 0) {
        timeline_pane_zoom(pane, view->route, powf(ZOOM_STEP, ui->input.wheel),
                           step_at(pane, ui->pointer.x));
    }
    continue_drag(pane, view, ui->pointer.x, &commands);
    return commands;
}
