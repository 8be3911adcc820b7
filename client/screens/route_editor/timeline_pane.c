// The timeline, laid out like a piano roll: a ruler, a lane of bars for each key, and a scroll bar.
#include "client/screens/route_editor/editor_state.h"

#include "client/platform/graphics/shapes.h"
#include "shared/sim/race.h"
#include "shared/units/units.h"

#include <string.h>

#define NAMES_WIDTH 66.0F
#define RULER_HEIGHT 24.0F
#define SCROLLER_HEIGHT 14.0F
#define THINNEST_BAR 4.0F
#define EDGE_WIDTH 5.0F // of a bar's ends, which resize it
#define DRAG_SLACK 4.0F // a click may slip this far
#define LABEL_ROOM 70.0F

enum { FEWEST_SHOWN = 30 };

static Rect field_of(const RouteEditor *editor) {
    const Rect all = editor->panes.timeline;
    return (Rect){all.x + NAMES_WIDTH, all.y, all.width - NAMES_WIDTH - UI_GAP,
                  all.height - SCROLLER_HEIGHT};
}

static Rect lane_area(const RouteEditor *editor, KeyTrack lane) {
    const Rect field = field_of(editor);
    const float height = floorf((field.height - RULER_HEIGHT) / TRACK_COUNT);
    return (Rect){field.x, field.y + RULER_HEIGHT + height * (float)lane, field.width, height};
}

static float x_of(const RouteEditor *editor, float step) {
    const Rect field = field_of(editor);
    return field.x + (step - editor->first) * field.width / editor->shown;
}

static float step_under_pointer(const RouteEditor *editor) {
    const Rect field = field_of(editor);
    return editor->first +
           editor->shown * saturate((editor->ui->pointer.x - field.x) / field.width);
}

Vec2 roll_point(const RouteEditor *editor, KeyTrack lane, int32_t step) {
    return (Vec2){x_of(editor, (float)step), rect_centre(lane_area(editor, lane)).y};
}

// Cut off just outside the field, since an endless press is too long to draw.
static Rect bar_of(const RouteEditor *editor, KeyTrack lane, const Press *press) {
    const Rect area = lane_area(editor, lane);
    const float left = fmaxf(roll_point(editor, lane, press->start).x, area.x - UI_ROW);
    const float right = fminf(roll_point(editor, lane, press->end).x, rect_right(area) + UI_ROW);
    const float least = lane == TRACK_WEAPON ? 34 : THINNEST_BAR;
    return (Rect){left, area.y + 3, fmaxf(right - left - 1, least), area.height - 6};
}

// --- The view

static void keep_within_route(RouteEditor *editor) {
    const float span = (float)MAX(route_span(editor->route), FEWEST_SHOWN);
    editor->shown = CLAMP(editor->shown, FEWEST_SHOWN, span);
    editor->first = CLAMP(editor->first, 0, span - editor->shown);
}

void roll_zoom(RouteEditor *editor, float factor, float around_step) {
    const float share = saturate((around_step - editor->first) / editor->shown);
    editor->shown /= factor;
    keep_within_route(editor);
    editor->first = around_step - share * editor->shown;
    keep_within_route(editor);
}

void roll_keep_in_sight(RouteEditor *editor) {
    const float step = (float)editor->step;
    editor->first = CLAMP(editor->first, step - 0.85F * editor->shown, step - 0.1F * editor->shown);
    keep_within_route(editor);
}

// --- Drawing

static void fill(const RouteEditor *editor, Rect area, Colour colour) {
    shape_rect(editor->art.canvas, painter_to_pixels(&editor->ui->painter, area), colour);
}

static void draw_upright(const RouteEditor *editor, float step, float top, Colour colour) {
    const Rect field = field_of(editor);
    const float width = fmaxf(1, 1 / editor->ui->painter.unit);
    fill(editor, (Rect){x_of(editor, step), field.y + top, width, field.height - top - 4}, colour);
}

static int32_t tick_steps(const RouteEditor *editor) {
    static const int32_t CHOICES[] = {3, 6, 15, 30, 60, 120, 300, 600, 1800, 3600, 18000, 108000};
    int32_t at = 0;
    while (at + 1 < COUNT_OF(CHOICES) &&
           (float)CHOICES[at] * field_of(editor).width / editor->shown < LABEL_ROOM) {
        at++;
    }
    return CHOICES[at];
}

static float step_of_time(const RouteEditor *editor, int64_t time_ns) {
    return (float)((double)(time_ns + route_edited(editor->route)->run->start_ns) / STEP_NS);
}

// Whether a split's tag would cover a label that begins there.
static bool is_under_split(const RouteEditor *editor, float x) {
    const Run *run = route_edited(editor->route)->run;
    bool covered = false;
    for (const Split *split = run->splits; split < run->splits + run->split_count; split++) {
        const float beyond = x_of(editor, step_of_time(editor, split->time_ns)) - x;
        covered |= beyond > -8 && beyond < 52;
    }
    return covered;
}

static void draw_ruler(const RouteEditor *editor) {
    const UiPainter *painter = &editor->ui->painter;
    const float middle = field_of(editor).y + RULER_HEIGHT / 2;
    const int32_t pitch = tick_steps(editor);
    const int32_t last = ceil_to_int(editor->first + editor->shown);
    for (int32_t step = (int32_t)editor->first; pitch <= 6 && step <= last; step++) {
        draw_upright(editor, (float)step, RULER_HEIGHT, colour_fade(COLOUR_WHITE, 0.05F));
    }
    for (int32_t step = MAX((int32_t)editor->first - 1, 0) / pitch * pitch; step <= last;
         step += pitch) {
        const float at = step_of_time(editor, steps_to_ns(step));
        LapText label = lap_time_text(steps_to_ns(step));
        label.text[strlen(label.text) - (pitch < STEPS_PER_SECOND ? 1 : 4)] = '\0';
        draw_upright(editor, at, 6, colour_fade(COLOUR_WHITE, 0.14F));
        if (!is_under_split(editor, x_of(editor, at))) {
            painter_text(painter, label.text, (Vec2){x_of(editor, at) + 5, middle},
                         (TextStyle){12, .colour = COLOUR_MUTED});
        }
    }
    const Run *run = route_edited(editor->route)->run;
    for (const Split *split = run->splits; split < run->splits + run->split_count; split++) {
        const float step = step_of_time(editor, split->time_ns);
        const Vec2 at = {x_of(editor, step), middle};
        draw_upright(editor, step, RULER_HEIGHT / 2, colour_fade(COLOUR_GOLD, 0.6F));
        painter_panel(painter, rect_around(at, 20, 16), 5, COLOUR_GOLD);
        if (split->waypoint == FINISH_LINE) {
            painter_icon(painter, ICON_FLAG, at, 14, COLOUR_OUTLINE);
        } else {
            painter_number(painter, split->waypoint, at,
                           (TextStyle){12, COLOUR_OUTLINE, .align = ALIGN_CENTRE});
        }
    }
}

static void draw_grip(const RouteEditor *editor, Rect bar, EditHandle grip) {
    if (grip == HANDLE_START || grip == HANDLE_END) {
        const Vec2 edge = {grip == HANDLE_START ? bar.x : rect_right(bar), rect_centre(bar).y};
        painter_panel(&editor->ui->painter, rect_around(edge, 5, bar.height + 8), 2, COLOUR_GOLD);
    }
}

static void draw_bar(const RouteEditor *editor, PressId id) {
    const UiPainter *painter = &editor->ui->painter;
    const Press *press = &lane_presses(editor, id.track)->items[id.index];
    const Rect bar = bar_of(editor, id.track, press);
    const Colour colour = colour_rgb(LANE_LOOKS[id.track].colour);
    const bool selected = press == selected_press(editor);
    if (selected) {
        painter_panel(painter, rect_grow(bar, 2.5F), 5,
                      editor->grip == HANDLE_WHOLE ? COLOUR_GOLD : COLOUR_WHITE);
        painter_panel(painter, rect_grow(bar, 0.8F), 4, COLOUR_OUTLINE);
    }
    painter_panel(painter, bar, 3, colour);
    if (id.track == TRACK_WEAPON && press->weapon != WEAPON_NONE) {
        painter_weapon(painter, press->weapon, rect_centre(bar), 13, COLOUR_WHITE);
    } else if (key_track_is_aimed(id.track) && bar.width > 18) {
        const Vec2 hub = painter_to_pixel(painter, (Vec2){bar.x + 9, rect_centre(bar).y});
        const Vec2 way = vec2_from_angle((float)angle_to_radians(press->aim));
        shape_circle(editor->art.canvas, hub, 2.5F * painter->unit, COLOUR_OUTLINE);
        shape_line(editor->art.canvas, hub, vec2_add_scaled(hub, way, 6 * painter->unit),
                   1.8F * painter->unit, COLOUR_OUTLINE);
    }
    if (selected) {
        draw_grip(editor, bar, editor->grip);
    }
}

static void draw_bars(const RouteEditor *editor, KeyTrack lane) {
    const Presses *presses = lane_presses(editor, lane);
    float drawn_to = -UI_ROW;
    for (int32_t i = presses_from(presses, (int32_t)editor->first);
         i < presses->count && (float)presses->items[i].start < editor->first + editor->shown;
         i++) {
        // From afar, thousands may lie on top of each other.
        const float right = rect_right(bar_of(editor, lane, &presses->items[i]));
        if (right > drawn_to + 1 || &presses->items[i] == selected_press(editor)) {
            draw_bar(editor, (PressId){lane, i});
            drawn_to = right;
        }
    }
}

static void draw_playhead(const RouteEditor *editor) {
    const Rect field = field_of(editor);
    const float x = x_of(editor, (float)editor->step);
    const float end = fmaxf(x_of(editor, (float)route_edited(editor->route)->run->steps), field.x);
    fill(editor,
         (Rect){end, field.y + RULER_HEIGHT, rect_right(field) - end,
                field.height - RULER_HEIGHT - 4},
         colour_fade(COLOUR_WELL, 0.6F));
    fill(editor, (Rect){x - 1, field.y + 4, 2, field.height - 8}, COLOUR_WHITE);
    painter_panel(&editor->ui->painter, rect_around((Vec2){x, field.y + 9}, 9, 13), 4,
                  COLOUR_WHITE);
}

static Rect scroller_of(const RouteEditor *editor) {
    const Rect field = field_of(editor);
    return (Rect){field.x, rect_bottom(field) + 1, field.width, 7};
}

static void draw_scroller(const RouteEditor *editor) {
    const Rect track = scroller_of(editor);
    const float span = fmaxf((float)route_span(editor->route), editor->shown);
    const float width = fmaxf(track.width * editor->shown / span, 16);
    const float share = editor->first / fmaxf(span - editor->shown, 1);
    painter_panel(&editor->ui->painter, track, 4, colour_fade(COLOUR_WHITE, 0.08F));
    painter_panel(&editor->ui->painter,
                  (Rect){track.x + share * (track.width - width), track.y, width, track.height}, 4,
                  editor->drag == DRAG_VIEW ? COLOUR_GOLD : colour_fade(COLOUR_WHITE, 0.4F));
}

static void draw_timeline(const RouteEditor *editor) {
    const Ui *ui = editor->ui;
    const Rect all = editor->panes.timeline;
    painter_panel(&ui->painter, all, UI_RADIUS, COLOUR_WELL);
    for (KeyTrack lane = 0; lane < TRACK_COUNT; lane++) {
        const Rect area = lane_area(editor, lane);
        const Rect row = {all.x + 4, area.y, all.width - 4 - UI_GAP, area.height};
        if (lane == editor->selected.track || lane % 2 == 0) {
            painter_panel(&ui->painter, row, 4,
                          lane == editor->selected.track ? COLOUR_TILE : COLOUR_OUTLINE);
        }
        ui_label(ui, inset(row, 6), LANE_LOOKS[lane].name,
                 (TextStyle){13, .colour = colour_rgb(LANE_LOOKS[lane].colour)});
    }
    canvas_push_clip(editor->art.canvas,
                     painter_to_pixels(&ui->painter, inset(field_of(editor), -3)));
    draw_ruler(editor);
    for (KeyTrack lane = 0; lane < TRACK_COUNT; lane++) {
        draw_bars(editor, lane);
    }
    draw_playhead(editor);
    canvas_pop_clip(editor->art.canvas);
    draw_scroller(editor);
}

// --- The mouse

// Of bars that are drawn over each other, the later one.
static int32_t bar_under_pointer(const RouteEditor *editor, KeyTrack lane) {
    const Presses *presses = lane_presses(editor, lane);
    const float x = editor->ui->pointer.x;
    int32_t found = NO_PRESS;
    for (int32_t i = presses_from(presses, (int32_t)editor->first); i < presses->count; i++) {
        const Rect bar = bar_of(editor, lane, &presses->items[i]);
        const float margin = found == NO_PRESS ? 3 : 0;
        found = x >= bar.x - margin && x <= rect_right(bar) + margin ? i : found;
    }
    return found;
}

static void take_bar(RouteEditor *editor, PressId id) {
    const Rect bar = bar_of(editor, id.track, &lane_presses(editor, id.track)->items[id.index]);
    const float x = editor->ui->pointer.x;
    const bool has_edges = id.track != TRACK_WEAPON && bar.width > 3 * EDGE_WIDTH;
    editor->drag = DRAG_PRESS;
    select_press(editor, id);
    if (!can_edit(editor)) {
        return;
    }
    grip_take(editor, has_edges && x < bar.x + EDGE_WIDTH             ? HANDLE_START
                      : has_edges && x > rect_right(bar) - EDGE_WIDTH ? HANDLE_END
                                                                      : HANDLE_WHOLE);
    editor->drag_offset = grip_value(editor) - round_to_int(step_under_pointer(editor));
}

static void begin_drag(RouteEditor *editor) {
    const Vec2 pointer = editor->ui->pointer;
    const Rect top = lane_area(editor, 0);
    const int32_t row = floor_to_int((pointer.y - top.y) / top.height);
    editor->dragged_from = pointer;
    editor->playing = false;
    if (row < 0 || row >= TRACK_COUNT) {
        editor->drag = row < 0 ? DRAG_RULER : DRAG_VIEW;
        return;
    }
    const PressId id = {(KeyTrack)row, bar_under_pointer(editor, (KeyTrack)row)};
    if (pointer.x < top.x - 3) {
        select_at_playhead(editor, id.track);
    } else if (id.index != NO_PRESS) {
        take_bar(editor, id);
    } else {
        editor->drag = DRAG_GAP;
        editor->selected = id;
        go_to_step(editor, floor_to_int(step_under_pointer(editor)));
    }
}

// A drag that begins in a gap draws a new press.
static void begin_drawing(RouteEditor *editor, bool leftward) {
    const KeyTrack lane = editor->selected.track;
    editor->drag = DRAG_PRESS;
    editor->drag_offset = 0;
    if (presses_at(lane_presses(editor, lane), editor->step) == NO_PRESS) {
        add_press(editor, 1);
        grip_take(editor, lane == TRACK_WEAPON ? HANDLE_WHOLE
                          : leftward           ? HANDLE_START
                                               : HANDLE_END);
    }
}

static void go_on_dragging(RouteEditor *editor) {
    const Vec2 pointer = editor->ui->pointer;
    const float moved = pointer.x - editor->dragged_from.x;
    const int32_t step = round_to_int(step_under_pointer(editor));
    if (editor->drag == DRAG_GAP && fabsf(moved) > DRAG_SLACK) {
        begin_drawing(editor, moved < 0);
    }
    if (editor->drag == DRAG_RULER) {
        go_to_step(editor, step);
    } else if (editor->drag == DRAG_VIEW) {
        const Rect track = scroller_of(editor);
        editor->first = (float)route_span(editor->route) * (pointer.x - track.x) / track.width -
                        editor->shown / 2;
    } else if (editor->drag == DRAG_PRESS && fabsf(moved) > DRAG_SLACK) {
        editor->dragged_from.x = -INFINITY; // from now on, no slack
        grip_set(editor, step + editor->drag_offset);
    }
}

void roll_run(RouteEditor *editor) {
    Ui *ui = editor->ui;
    // Enter means more here than a button's click, so the cursor gets to see it first.
    if (editor->has_focus && editor->drag == DRAG_NONE) {
        cursor_run(editor);
    }
    const WidgetState widget = ui_widget(ui, editor->panes.timeline);
    editor->has_focus = widget.focused || ui->focus.id == 0;
    if (widget.hovered && ui->input.pressed) {
        begin_drag(editor);
    }
    if (widget.hovered && ui->input.wheel != 0) {
        roll_zoom(editor, powf(ZOOM_NOTCH, ui->input.wheel), step_under_pointer(editor));
    }
    go_on_dragging(editor);
    keep_within_route(editor);
    if (ui_shows_focus(ui, widget)) {
        painter_panel(&ui->painter, rect_grow(editor->panes.timeline, 2), UI_RADIUS + 2,
                      COLOUR_MUTED);
    }
    draw_timeline(editor);
}
