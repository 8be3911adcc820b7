// The map with the paths on it.
#include "client/screens/route_editor/editor_state.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/world/seat_context.h"

#define LEAST_ZOOM 0.04F
#define MOST_ZOOM 2.5F
#define LETTERED_ZOOM 0.4F // further out, markers are only dots
#define MARKER_RADIUS 8.0F
#define SHORTEST_SEGMENT 4.0F
#define PAN_SPEED 700.0F
#define FAINT 0.3F

typedef struct {
    int32_t first, last; // steps
} Stretch;

static const Path *path_of(const RouteEditor *editor, const RouteSimulation *simulation) {
    return &simulation->paths[route_key_tracks(editor->route)->player];
}

static Vec2 world_at(const RouteEditor *editor, int32_t step) {
    return vec2_of_fixed(path_point(path_of(editor, route_edited(editor->route)), step).at);
}

static Vec2 screen_at(const RouteEditor *editor, int32_t step) {
    return painter_from_pixel(&editor->ui->painter,
                              camera_world_to_pixel(&editor->camera, world_at(editor, step)));
}

// A route that fails is put back again and again, and its tries would be a tangle. So close up,
// only the leg between the teleports around the playhead stands out.
static Stretch leg_of(const RouteEditor *editor, const Path *path) {
    if (editor->zoom < LETTERED_ZOOM) {
        return (Stretch){0, path->count - 1};
    }
    Stretch leg = {MIN(editor->step, path->count - 1), MIN(editor->step, path->count - 1)};
    while (leg.first > 0 && !path->items[leg.first].teleported) {
        leg.first--;
    }
    while (leg.last + 1 < path->count && !path->items[leg.last + 1].teleported) {
        leg.last++;
    }
    return leg;
}

// --- The camera

void chart_zoom(RouteEditor *editor, float factor) {
    editor->zoom = CLAMP(editor->zoom * factor, LEAST_ZOOM, MOST_ZOOM);
}

void chart_fit(RouteEditor *editor) {
    Vec2 low = world_at(editor, 0);
    Vec2 high = low;
    for (int32_t step = 1; step <= route_edited(editor->route)->run->steps; step++) {
        const Vec2 at = world_at(editor, step);
        low = (Vec2){fminf(low.x, at.x), fminf(low.y, at.y)};
        high = (Vec2){fmaxf(high.x, at.x), fmaxf(high.y, at.y)};
    }
    const Rect room = rect_grow(editor->panes.chart, -24);
    editor->centre = vec2_lerp(low, high, 0.5F);
    editor->zoom = 1;
    chart_zoom(editor, fminf(room.width / fmaxf(high.x - low.x, room.width),
                             room.height / fmaxf(high.y - low.y, room.height)));
}

// Close up the tee stays near the middle, and from afar the map holds still.
void chart_keep_in_sight(RouteEditor *editor) {
    const Vec2 at = world_at(editor, editor->step);
    const float share = (editor->zoom < LETTERED_ZOOM ? 0.49F : 0.22F) / editor->zoom;
    const Vec2 slack = {editor->panes.chart.width * share, editor->panes.chart.height * share};
    editor->centre.x = CLAMP(editor->centre.x, at.x - slack.x, at.x + slack.x);
    editor->centre.y = CLAMP(editor->centre.y, at.y - slack.y, at.y + slack.y);
}

void chart_prepare(RouteEditor *editor, const UiPainter *painter) {
    const bool stick_pans = editor->grip != HANDLE_AIM;
    const Vec2 pan = vec2_add_scaled(editor->pan_keys, editor->stick, stick_pans ? 1 : 0);
    editor->centre = vec2_add_scaled(editor->centre, pan, PAN_SPEED * editor->dt / editor->zoom);
    if (editor->map != NULL) {
        editor->centre.x = CLAMP(editor->centre.x, 0, (float)(editor->map->width * TILE_SIZE));
        editor->centre.y = CLAMP(editor->centre.y, 0, (float)(editor->map->height * TILE_SIZE));
    }
    const Rect area = painter_to_pixels(painter, editor->panes.chart);
    Camera *camera = &editor->camera;
    *camera = (Camera){
        {roundf(area.x), roundf(area.y), ceilf(area.width), ceilf(area.height)}, editor->centre, 1};
    camera->fov = editor->zoom * painter->unit / camera_window_scaling(camera);
    if (editor->map_renderer != NULL) {
        map_renderer_update(editor->map_renderer, camera, editor->now);
    }
}

// --- Drawing

// Far cheaper than shape_line, whose round ends a path does not need.
static void draw_segment(Canvas *canvas, Vec2 from, Vec2 to, float width, Colour colour) {
    const Vec2 along = vec2_from_angle(vec2_angle(vec2_sub(to, from)));
    const Vec2 across = {-along.y, along.x};
    const float half = fmaxf(width / 2 - 0.5F, 0.25F);
    const float edges[] = {-half - 1, -half, half, half + 1};
    const Colour colours[] = {colour_fade(colour, 0), colour, colour, colour_fade(colour, 0)};
    const Vec2 start = vec2_add_scaled(from, along, -0.4F);
    const Vec2 end = vec2_add_scaled(to, along, 0.4F);
    for (int32_t i = 0; i < 3; i++) {
        canvas_quad(
            canvas, (FillStyle){0},
            (Vertex[]){{vec2_add_scaled(start, across, edges[i]), .colour = colours[i]},
                       {vec2_add_scaled(end, across, edges[i]), .colour = colours[i]},
                       {vec2_add_scaled(end, across, edges[i + 1]), .colour = colours[i + 1]},
                       {vec2_add_scaled(start, across, edges[i + 1]), .colour = colours[i + 1]}});
    }
}

static void draw_line(const RouteEditor *editor, const Path *path, int32_t first, int32_t last,
                      float width, Colour colour) {
    const Camera *camera = &editor->camera;
    const float unit = editor->ui->painter.unit;
    const Rect sight = rect_grow(camera->viewport, 150 * unit);
    const int32_t end = MIN(last, path->count - 1);
    Vec2 from = camera_world_to_pixel(camera, vec2_of_fixed(path_point(path, first).at));
    for (int32_t step = first + 1; step <= end; step++) {
        const Vec2 to = camera_world_to_pixel(camera, vec2_of_fixed(path->items[step].at));
        const bool leaps = path->items[step].teleported;
        if (leaps || step == end || vec2_length(vec2_sub(to, from)) >= SHORTEST_SEGMENT * unit) {
            if (!leaps && rect_contains(sight, to)) {
                draw_segment(editor->art.canvas, from, to, width * unit, colour);
            }
            from = to;
        }
    }
}

static void draw_path(const RouteEditor *editor, const Path *path, int32_t first, int32_t last,
                      float width, Colour colour) {
    draw_line(editor, path, first, last, width + 2.5F, COLOUR_OUTLINE);
    draw_line(editor, path, first, last, width, colour);
}

static void draw_route(const RouteEditor *editor, const Path *path, float width, Colour colour) {
    const Stretch leg = leg_of(editor, path);
    draw_line(editor, path, 0, leg.first, 1.5F, colour_fade(colour, FAINT));
    draw_line(editor, path, leg.last, INT32_MAX, 1.5F, colour_fade(colour, FAINT));
    draw_path(editor, path, leg.first, leg.last, width, colour);
}

static void draw_disc(const UiPainter *painter, Vec2 at, float radius, Colour colour, Colour rim) {
    shape_circle(painter->art->canvas, painter_to_pixel(painter, at),
                 (radius + 1.5F) * painter->unit, rim);
    shape_circle(painter->art->canvas, painter_to_pixel(painter, at), radius * painter->unit,
                 colour);
}

static Vec2 aimed_from(Vec2 at, Angle aim, float reach) {
    return vec2_add_scaled(at, vec2_from_angle((float)angle_to_radians(aim)), reach);
}

static void draw_pointer(const UiPainter *painter, Vec2 from, Vec2 to, Colour colour) {
    const Vec2 a = painter_to_pixel(painter, from);
    const Vec2 b = painter_to_pixel(painter, to);
    shape_line(painter->art->canvas, a, b, 5 * painter->unit, COLOUR_OUTLINE);
    shape_line(painter->art->canvas, a, b, 2.5F * painter->unit, colour);
}

static bool stretch_holds(Stretch stretch, int32_t step) {
    return step >= stretch.first && step <= stretch.last;
}

static bool has_marker(const RouteEditor *editor, Stretch leg, const Press *press) {
    return stretch_holds(leg, press->start) &&
           press->start < route_edited(editor->route)->run->steps;
}

static void draw_marker(const RouteEditor *editor, KeyTrack lane, const Press *press) {
    const UiPainter *painter = &editor->ui->painter;
    const Vec2 at = screen_at(editor, press->start);
    const Colour colour = colour_rgb(LANE_LOOKS[lane].colour);
    if (!rect_contains(rect_grow(editor->panes.chart, 30), at)) {
        return;
    }
    if (editor->zoom < LETTERED_ZOOM) {
        draw_disc(painter, at, 2.5F, colour, COLOUR_OUTLINE);
        return;
    }
    if (key_track_is_aimed(lane)) {
        draw_pointer(painter, at, aimed_from(at, press->aim, 2.5F * MARKER_RADIUS), colour);
    }
    draw_disc(painter, at, MARKER_RADIUS - 1, colour, COLOUR_OUTLINE);
    painter_text(painter, LANE_LOOKS[lane].letter, at,
                 (TextStyle){10, COLOUR_OUTLINE, .align = ALIGN_CENTRE});
}

static void draw_paths(const RouteEditor *editor) {
    const RouteSimulation *simulation = route_edited(editor->route);
    const Path *path = path_of(editor, simulation);
    FOR_EACH_ID (id, *route_team(editor->route)) {
        if (&simulation->paths[id] != path) {
            draw_route(editor, &simulation->paths[id], 1.5F, colour_rgb(0xB9ABF0));
        }
    }
    if (route_is_edited(editor->route)) {
        draw_route(editor, path_of(editor, route_original(editor->route)), 1.5F, COLOUR_WHITE);
    }
    draw_route(editor, path, 2.5F, COLOUR_GOLD);
    const Stretch leg = leg_of(editor, path);
    const Press *press = selected_press(editor);
    if (press != NULL) {
        draw_path(editor, path, MAX(press->start, leg.first), MIN(press->end, leg.last), 5,
                  colour_rgb(LANE_LOOKS[editor->selected.track].colour));
    }
    for (KeyTrack lane = 0; lane < TRACK_COUNT; lane++) {
        const Presses *presses = lane_presses(editor, lane);
        for (int32_t i = 0; i < presses->count; i++) {
            if (has_marker(editor, leg, &presses->items[i])) {
                draw_marker(editor, lane, &presses->items[i]);
            }
        }
    }
    if (!run_is_finished(simulation->run)) {
        const Vec2 end = screen_at(editor, simulation->run->steps);
        draw_disc(&editor->ui->painter, end, MARKER_RADIUS, COLOUR_ALARM, COLOUR_OUTLINE);
        painter_ui_icon(&editor->ui->painter, UI_ICON_CROSS, end, 11, COLOUR_OUTLINE);
    }
}

bool chart_find_handle(const RouteEditor *editor, Vec2 *handle) {
    const Press *press = selected_press(editor);
    if (press == NULL || !key_track_is_aimed(editor->selected.track) || !can_edit(editor)) {
        return false;
    }
    *handle = aimed_from(screen_at(editor, press->start), press->aim, HANDLE_REACH);
    return true;
}

static bool points_near(const RouteEditor *editor, Vec2 at, float reach) {
    return vec2_length(vec2_sub(editor->ui->pointer, at)) <= reach;
}

static void draw_handle(const RouteEditor *editor) {
    Vec2 handle;
    if (chart_find_handle(editor, &handle)) {
        const UiPainter *painter = &editor->ui->painter;
        const Press *press = selected_press(editor);
        const bool lit =
            editor->grip == HANDLE_AIM || points_near(editor, handle, 2 * MARKER_RADIUS);
        const Colour colour =
            lit ? COLOUR_WHITE : colour_rgb(LANE_LOOKS[editor->selected.track].colour);
        draw_pointer(painter, aimed_from(screen_at(editor, press->start), press->aim, 18), handle,
                     colour);
        draw_disc(painter, handle, 9, colour, COLOUR_OUTLINE);
        draw_disc(painter, handle, 3.5F, colour, COLOUR_OUTLINE);
    }
}

static void draw_obstacle(const RouteEditor *editor) {
    Rect rest = rect_grow(editor->panes.chart, -UI_GAP);
    Rect card = cut_top(&rest, 54);
    painter_panel(&editor->ui->painter, card, UI_RADIUS, COLOUR_SHEET);
    card = rect_grow(card, -6);
    ui_label(editor->ui, cut_top(&card, 20),
             "This run cannot be edited, so only its track is shown",
             (TextStyle){16, COLOUR_GOLD, .align = ALIGN_CENTRE});
    ui_label(editor->ui, card, route_why_read_only(editor->route),
             aligned(TEXT_NOTE, ALIGN_CENTRE));
}

static void draw_chart(RouteEditor *editor) {
    Canvas *canvas = editor->art.canvas;
    canvas_push_clip(canvas, editor->camera.viewport);
    if (editor->map_renderer != NULL) {
        map_renderer_draw_background(editor->map_renderer);
        map_renderer_draw_terrain(editor->map_renderer);
        map_renderer_draw_foreground(editor->map_renderer);
    } else {
        shape_rect(canvas, editor->camera.viewport, COLOUR_TILE);
    }
    draw_paths(editor);
    actors_draw(editor);
    if (editor->zoom < LETTERED_ZOOM) { // the tee is a speck
        draw_disc(&editor->ui->painter, screen_at(editor, editor->step), 5, COLOUR_WHITE,
                  COLOUR_OUTLINE);
    }
    draw_handle(editor);
    if (!can_edit(editor)) {
        draw_obstacle(editor);
    }
    canvas_pop_clip(canvas);
}

// --- The mouse

// The nearest marker is selected, or else the playhead goes to the nearest point of the path.
static void click(RouteEditor *editor) {
    const Stretch leg = leg_of(editor, path_of(editor, route_edited(editor->route)));
    float nearest = MARKER_RADIUS + 2;
    PressId found = {.index = NO_PRESS};
    for (KeyTrack lane = 0; lane < TRACK_COUNT; lane++) {
        const Presses *presses = lane_presses(editor, lane);
        for (int32_t i = 0; i < presses->count; i++) {
            const Vec2 at = screen_at(editor, presses->items[i].start);
            if (has_marker(editor, leg, &presses->items[i]) && points_near(editor, at, nearest)) {
                nearest = vec2_length(vec2_sub(editor->ui->pointer, at));
                found = (PressId){lane, i};
            }
        }
    }
    int32_t goal = -1;
    for (int32_t step = leg.first; step <= leg.last; step++) {
        if (points_near(editor, screen_at(editor, step), nearest)) {
            nearest = vec2_length(vec2_sub(editor->ui->pointer, screen_at(editor, step)));
            goal = step;
        }
    }
    const Vec2 centre = editor->centre;
    if (found.index != NO_PRESS) {
        select_press(editor, found);
    } else if (goal >= 0) {
        go_to_step(editor, goal);
    }
    editor->centre = centre;
}

static void zoom_at_pointer(RouteEditor *editor, float notches) {
    const Vec2 offset = vec2_sub(editor->ui->pointer, rect_centre(editor->panes.chart));
    const float before = editor->zoom;
    chart_zoom(editor, powf(ZOOM_NOTCH, notches));
    editor->centre = vec2_add_scaled(editor->centre, offset, 1 / before - 1 / editor->zoom);
}

static void follow_mouse(RouteEditor *editor) {
    const Ui *ui = editor->ui;
    const bool over = ui->input.pointing && rect_contains(editor->panes.chart, ui->pointer);
    Vec2 handle;
    if (over && ui->input.pressed) {
        editor->dragged_from = ui->pointer;
        if (chart_find_handle(editor, &handle) && points_near(editor, handle, 2 * MARKER_RADIUS)) {
            grip_take(editor, HANDLE_AIM);
            editor->drag = DRAG_AIM;
        } else {
            click(editor);
            editor->drag = DRAG_MAP;
        }
    }
    if (over && ui->input.wheel != 0) {
        zoom_at_pointer(editor, ui->input.wheel);
    }
    const Vec2 moved = vec2_sub(ui->pointer, editor->dragged_from);
    if (editor->drag == DRAG_MAP) {
        editor->centre = vec2_add_scaled(editor->centre, moved, -1 / editor->zoom);
        editor->dragged_from = ui->pointer;
    } else if (editor->drag == DRAG_AIM && editor->grip == HANDLE_AIM && vec2_length(moved) > 0) {
        const Vec2 aim = vec2_sub(ui->pointer, screen_at(editor, selected_press(editor)->start));
        grip_set(editor, angle_from_direction((double)aim.x, (double)aim.y));
        editor->dragged_from = ui->pointer;
    }
}

void chart_run(RouteEditor *editor) {
    if (!editor->ui->disabled) {
        follow_mouse(editor);
    }
    draw_chart(editor);
}
