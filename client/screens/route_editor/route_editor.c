#include "client/screens/route_editor/editor_state.h"

#include "client/platform/graphics/shapes.h"
#include "shared/base/log.h"
#include "shared/sim/race.h"

#define TIMELINE_HEIGHT 162.0F
#define FIRST_ZOOM 0.6F
#define LONGEST_FRAME 0.1

enum { FIRST_SHOWN = 10 * STEPS_PER_SECOND };

const KeyTrackStyle LANE_LOOKS[TRACK_COUNT] = {
    {"Left", "L", 0x8FB4FF}, {"Right", "R", 0x5FD8F0}, {"Jump", "J", 0x68DC96},
    {"Hook", "H", 0xFFA552}, {"Fire", "F", 0xFF7A8A},  {"Weapon", "W", 0xD2A0FF},
};

RouteEditor *route_editor_create(const RenderAssets *art, const Run *run, Map *map) {
    RouteEditor *editor = NEW(RouteEditor);
    editor->art = *art;
    editor->map = map;
    editor->route = route_open(run, map);
    editor->selected = (PressId){TRACK_LEFT, NO_PRESS};
    editor->zoom = FIRST_ZOOM;
    editor->shown = FIRST_SHOWN;
    Error error;
    editor->map_renderer = map != NULL ? map_renderer_create(art->canvas, map, NULL, &error) : NULL;
    if (map != NULL && editor->map_renderer == NULL) {
        log_alert("the route has no map behind it: %s", error.text);
    }
    actors_dress(editor);
    chart_keep_in_sight(editor);
    return editor;
}

void route_editor_destroy(RouteEditor *editor) {
    if (editor != NULL) {
        key_tracks_release(&editor->gripped);
        map_renderer_destroy(editor->map_renderer);
        route_close(editor->route);
        map_destroy(editor->map);
        free(editor);
    }
}

Route *route_editor_route(const RouteEditor *editor) {
    return editor->route;
}

const Map *route_editor_map(const RouteEditor *editor) {
    return editor->map;
}

void route_editor_ask(RouteEditor *editor) {
    grip_let_go(editor);
    editor->drag = DRAG_NONE;
    editor->playing = false;
    editor->asking = true;
}

bool route_editor_is_asking(const RouteEditor *editor) {
    return editor->asking;
}

LapText clock_text(const RouteEditor *editor, int32_t step) {
    return lap_time_text(MAX(steps_to_ns(step) - route_edited(editor->route)->run->start_ns, 0));
}

static EditorLayout lay_out(Rect screen) {
    Rect rest = rect_grow(screen, -UI_GAP);
    EditorLayout panes = {.header = cut_top(&rest, 36), .hints = cut_bottom(&rest, 18)};
    panes.timeline = cut_bottom(&rest, TIMELINE_HEIGHT);
    panes.tools = cut_bottom(&rest, 34);
    panes.side = cut_right(&rest, SIDE_WIDTH);
    panes.chart = rest;
    return panes;
}

static void play(RouteEditor *editor) {
    const int32_t end = route_edited(editor->route)->run->steps;
    play_on(editor, editor->dt * STEPS_PER_SECOND / (float)(1 << editor->slowness));
    if (editor->step >= end) {
        editor->step = end;
        editor->playing = false;
    }
}

float route_editor_prepare(RouteEditor *editor, const UiPainter *painter, Seconds now) {
    editor->dt = (float)fmin(now - editor->now, LONGEST_FRAME);
    editor->now = now;
    editor->panes = lay_out(painter->area);
    if (editor->playing) {
        play(editor);
    }
    chart_prepare(editor, painter);
    return camera_scaling_factor(&editor->camera);
}

static void follow_mouse_button(RouteEditor *editor) {
    const UiInput *gestures = &editor->ui->input;
    if (gestures->pressed || (editor->drag != DRAG_NONE && !gestures->held)) {
        editor->drag = DRAG_NONE;
        grip_let_go(editor);
    }
}

EditorResult route_editor_run(RouteEditor *editor, Ui *ui) {
    editor->ui = ui;
    editor->wish = (EditorResult){0};
    const bool asking = editor->was_asking;
    ui->disabled = asking;
    shortcuts_run(editor);
    follow_mouse_button(editor);
    shape_rect(editor->art.canvas, painter_to_pixels(&ui->painter, ui->painter.area), COLOUR_PAGE);
    chart_run(editor);
    roll_run(editor);
    tools_run(editor);
    side_run(editor);
    header_run(editor);
    hints_draw(editor);
    if (ui_take_nav(ui, NAV_BACK)) {
        try_to_leave(editor);
    }
    ui->disabled = false;
    if (asking) {
        question_run(editor);
    }
    editor->wish.save |= ui_take_nav(ui, NAV_MENU) && !asking;
    if (editor->asking != asking) {
        editor->was_asking = editor->asking;
        ui_reset_focus(ui);
    }
    return editor->wish;
}
